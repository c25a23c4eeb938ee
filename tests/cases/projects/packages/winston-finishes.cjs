const winston = require('winston');

const format = winston.format.printf(({ level, message }) => `LOG ${level} ${message}`);
const logger = winston.createLogger({ format, transports: [new winston.transports.Console()] });
logger.on('finish', () => console.log('LOG finished'));
logger.info('one');
logger.child({ id: 1 }).warn('two');
logger.end();
console.log('LOG ended');
