import { useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import useSWR from 'swr';
import { create } from 'zustand';

const useId = create(() => ({ id: 1 }));
const fetcher = (key) => new Promise((resolve) => setTimeout(resolve, 60, `user ${key}`));
function User() {
  const { data } = useSWR(String(useId((it) => it.id)), fetcher);
  useEffect(() => console.log(`LOG ${data}`), [data]);
  return data;
}
createRoot(document.body.appendChild(document.createElement('div'))).render(<User />);
setTimeout(() => (useId.setState({ id: 2 }), console.log('LOG set')), 350);
