const routes: string[] = [];
const Controller = (prefix: string): ClassDecorator => (target) => { console.log(`LOG controller ${target.name} ${prefix} ${routes}`); };
const Get = (path: string): MethodDecorator => (_t, key) => { routes.push(`${path}:${String(key)}`); };
const Param = (name: string): ParameterDecorator => (_t, key, index) => console.log(`LOG param ${name} ${String(key)} ${index}`);
const Column = (): PropertyDecorator => (_t, key) => console.log(`LOG column ${String(key)}`);
function Debounce(ms: number) {
  return (_t: unknown, _k: string, d: TypedPropertyDescriptor<(...a: any[]) => void>) => {
    const fn = d.value!; let timer: NodeJS.Timeout;
    d.value = function (...a) { clearTimeout(timer); timer = setTimeout(() => fn.apply(this, a), ms); };
  };
}
@Controller('/users')
export class Users {
  @Column() name = 'ann';
  @Column() static table = 'users';
  constructor(@Param('repo') private repo: string[]) {}
  @Get('/:id') async find(@Param('id') id: number, @Param('q') q?: string) { return this.repo[id] ?? Users.table; }
  @Debounce(10) save(text: string) { console.log(`LOG saved ${text} for ${this.name}`); }
}
const users = new Users(['a']);
users.save('x'); users.save('y');
users.find(4).then((row) => console.log(`LOG ${row}`));
