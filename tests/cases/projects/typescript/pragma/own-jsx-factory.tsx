/** @jsx h */
/** @jsxFrag Fragment */
const Fragment = ({ children }: any) => children.join('');
async function h(tag: any, props: any, ...given: unknown[]): Promise<string> {
  const children = await Promise.all(given);
  return typeof tag === 'function' ? tag({ ...props, children }) : `<${tag}>${children.join('')}</${tag}>`;
}
const Slow = async ({ ms }: { ms: number }) => {
  await new Promise((resolve) => setTimeout(resolve, ms));
  console.log(`LOG rendered ${ms}`);
  return <b>{ms} &amp; 毫秒</b>;
};
(<><Slow ms={40} /><Slow {...{ ms: 5 }} /></>).then((html: string) => console.log(`LOG ${html}`));
