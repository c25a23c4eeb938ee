import { Suspense, Transition, createApp, defineComponent, h, nextTick, ref, vModelText, watchEffect, withDirectives } from 'vue';

const text = ref<string>('');
const Field = defineComponent({
  async setup() {
    watchEffect(() => console.log(`LOG text '${text.value}'`));
    await new Promise((resolve) => setTimeout(resolve, 20));
    const input = () => withDirectives(h('input', { 'onUpdate:modelValue': (it: string) => (text.value = it) }), [[vModelText, text.value]]);
    return () => h('div', [input(), h(Transition, { onAfterEnter: () => console.log('LOG entered') }, () => text.value ? h('p', text.value) : null)]);
  },
});
createApp(() => h(Suspense, { onResolve: () => console.log('LOG resolved') }, { default: () => h(Field) })).mount(document.body.appendChild(document.createElement('div')));
setTimeout(async () => {
  const input = document.querySelector('input')!;
  input.value = 'lamp';
  input.dispatchEvent(new Event('input'));
  await nextTick();
  console.log(`LOG page ${document.querySelector('p')!.textContent}`);
}, 200);
