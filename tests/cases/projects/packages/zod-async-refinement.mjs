import { z } from 'zod';

const isFree = async (name) => (console.log(`LOG checking ${name}`), name !== 'root');
const User = z.object({ name: z.string().refine(isFree, 'taken'), mail: z.email() });
const parsed = User.safeParseAsync({ name: 'root', mail: 'nope' });
console.log('LOG parsing');
console.log(`LOG ${(await parsed).error.issues.map((issue) => issue.message)}`);
