import bcrypt from 'bcryptjs';

const hashed = bcrypt.hash('secret', 4);
console.log('LOG hashing');
console.log(`LOG ${await bcrypt.compare('secret', await hashed)} ${await bcrypt.compare('guess', await hashed)}`);
