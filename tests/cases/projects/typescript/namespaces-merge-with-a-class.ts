class Timer {
  constructor(readonly ms: number) {}
}
namespace Timer {
  export const SHORT = new Timer(5);
  export async function wait({ ms }: Timer) {
    await new Promise((resolve) => setTimeout(resolve, ms));
    return Units.Text.of(ms);
  }
}
namespace Units.Text {
  export const of = (ms: number) => `${ms} ms`;
}
declare global { var started: number }
import wait = Timer.wait;

wait(Timer.SHORT).then((text) => console.log(`LOG waited ${<string>text}`));
export {};
