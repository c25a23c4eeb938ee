Object.defineProperty(exports, '__esModule', { value: true });

function $ls_default(loaded) {
  return loaded?.__esModule ? loaded.default : loaded;
}

function $ls_namespace(loaded) {
  if (loaded?.__esModule) return loaded;
  return $ls_forward(loaded, Object.getOwnPropertyNames(Object(loaded)), { default: loaded });
}

// By this ending of its name, an importer knows to look for more exports in the other module.
function $ls__exportStar(loaded) {
  $ls_forward(loaded, Object.keys(loaded), exports);
}

function $ls_forward(from, names, to) {
  for (const name of names) {
    if (name === 'default' || Object.prototype.hasOwnProperty.call(to, name)) continue;
    const enumerable = Object.prototype.propertyIsEnumerable.call(from, name);
    Object.defineProperty(to, name, { enumerable, configurable: true, get: () => from[name] });
  }
  return to;
}

function $ls_meta() {
  return {
    dirname: __dirname,
    filename: __filename,
    url: require('url').pathToFileURL(__filename).href,
    get env() {
      return process.env.VITEST ? process.env : undefined;
    },
  };
}
