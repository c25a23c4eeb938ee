declare module 'host:performance' {
  const performance: object;
  export = performance;
}
