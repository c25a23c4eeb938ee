// runtimes: browser
const controller = new TaskController({ priority: 'background' }), other = new TaskController();
controller.signal.onprioritychange = (e) => console.log('change', e.previousPriority, controller.signal.priority);
scheduler.postTask(() => console.log('steered 1'), { signal: controller.signal });
scheduler.postTask(() => console.log('blocking'), { priority: 'user-blocking' });
scheduler.postTask(() => console.log('fixed'), { signal: controller.signal, priority: 'background' });
scheduler.postTask(() => console.log('steered 2'), { signal: controller.signal });
scheduler.postTask(() => console.log('never'), { signal: other.signal }).catch((e) => console.log(e.name));
scheduler.postTask(() => { throw new Error('x'); }).catch((e) => console.log('rejected', e.message));
scheduler.postTask(async () => 7).then((v) => console.log('value', v));
scheduler.postTask(() => {}, { priority: 'urgent' }).catch((e) => console.log(e.name));
const self_ = new TaskController();
scheduler.postTask(() => { self_.abort('mid'); return 1; }, { signal: self_.signal }).then((v) => console.log('kept', v), (e) => console.log('aborted', e));
controller.setPriority('user-blocking'); other.abort();
