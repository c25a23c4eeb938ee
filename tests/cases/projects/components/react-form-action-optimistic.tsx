import { useActionState, useEffect, useOptimistic } from 'react';
import { createRoot } from 'react-dom/client';

function Likes() {
  const [likes, like, isPending] = useActionState(async (old: number, form: FormData) => {
    guess(old + 1);
    await new Promise((resolve) => setTimeout(resolve, 50));
    return old + Number(form.get('by'));
  }, 0);
  const [shown, guess] = useOptimistic(likes);
  useEffect(() => console.log(`LOG ${shown} ${isPending}`), [shown, isPending]);
  return <form action={like}><input type="hidden" name="by" value="5" /><button>Like</button></form>;
}
createRoot(document.body.appendChild(document.createElement('div'))).render(<Likes />);
setTimeout(() => document.querySelector('form')!.requestSubmit(), 200);
