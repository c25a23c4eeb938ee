import React, { Suspense, use, useEffect, useState, useTransition } from 'react';
import ReactDOM from 'react-dom/client';

const load = (name: string) => new Promise<string>((resolve) => setTimeout(resolve, 30, name));
const first = load('first');
function Name({ source }: { source: Promise<string> }) {
  const name = use(source);
  useEffect(() => console.log(`LOG showing ${name}`), [name]);
  return <>{name}</>;
}
const App: React.FC = () => {
  const [source, setSource] = useState(first);
  const [isPending, start] = useTransition();
  useEffect(() => console.log(`LOG pending ${isPending}`), [isPending]);
  useEffect(() => void setTimeout(() => start(() => setSource(load('second'))), 550), []);
  return <Suspense fallback="wait"><Name source={source} /></Suspense>;
};
ReactDOM.createRoot(document.body.appendChild(document.createElement('div'))).render(<App />);
