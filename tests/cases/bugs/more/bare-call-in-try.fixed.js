// runtimes: node
process.on('unhandledRejection', (error) => console.log(`crash: ${error.message}`));
const mailer = { async send(to) { await null; throw new Error(`${to} bounced`); } };

async function invite(to) {
  try {
    await mailer.send(to);
    console.log('invited');
  } catch (error) {
    console.log(`will retry: ${error.message}`);
  }
}

invite('a@x');
