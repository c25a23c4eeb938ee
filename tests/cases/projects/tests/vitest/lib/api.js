export async function userName() { return 'real'; }
