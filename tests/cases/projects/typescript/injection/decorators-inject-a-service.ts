import 'reflect-metadata';
import { EventEmitter } from 'events';

const providers = new Map<string, any>();
const Injectable = (token: string): ClassDecorator => (target) => void providers.set(token, target);
const Inject = (token: string): ParameterDecorator => (target, _key, index) =>
  Reflect.defineMetadata('needs', { ...Reflect.getMetadata('needs', target), [index]: token }, target);
const OnEvent = (name: string): MethodDecorator => (target, key) => Reflect.defineMetadata(name, key, target);
const Column = (): PropertyDecorator => (_target, key) => console.log(`LOG column ${String(key)}`);

@Injectable('bus')
class Bus extends EventEmitter {}

@Injectable('mailer')
export class Mailer {
  @Column() sent!: number;
  static label = Mailer.name;
  private readonly ready = this.bus.listenerCount('user');
  constructor(@Inject('bus') private readonly bus: Bus) {}

  @OnEvent('user')
  async welcome(name: string) {
    await null;
    console.log(`LOG ${Mailer.label} welcomes ${name}, ${this.ready} before, has sent: ${'sent' in this}`);
  }
}

const bus = new (providers.get(Reflect.getMetadata('needs', Mailer)[0]))();
const mailer: any = new Mailer(bus);
bus.on('user', (name: string) => mailer[Reflect.getMetadata('user', mailer)](name)).emit('user', 'ann');
console.log('LOG emitted');
