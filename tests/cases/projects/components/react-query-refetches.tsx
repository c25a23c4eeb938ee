import { QueryClient, QueryClientProvider, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { createRoot } from 'react-dom/client';

const client = new QueryClient();
let version = 0;
const queryFn = () => new Promise<number>((resolve) => setTimeout(resolve, 60, ++version));
function Version() {
  const { data, isFetching } = useQuery({ queryKey: ['version'], queryFn });
  useEffect(() => console.log(`LOG ${data} ${isFetching}`), [data, isFetching]);
  return null;
}
createRoot(document.body.appendChild(document.createElement('div'))).render(<QueryClientProvider client={client}><Version /></QueryClientProvider>);
setTimeout(() => client.invalidateQueries(), 350);
