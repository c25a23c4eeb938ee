// What oxc's code for legacy decorators calls.
var babelHelpers = {
  decorate(decorators, target, key, descriptor) {
    const isClass = key === undefined;
    let result = isClass ? target : descriptor === null ? Object.getOwnPropertyDescriptor(target, key) : descriptor;
    for (const decorator of [...decorators].reverse()) {
      result = (isClass ? decorator?.(result) : decorator?.(target, key, result)) || result;
    }
    if (!isClass && result) Object.defineProperty(target, key, result);
    return result;
  },
  decorateParam: (index, decorator) => (target, key) => void decorator(target, key, index),
  decorateMetadata: (key, value) => Reflect.metadata?.(key, value),
};
