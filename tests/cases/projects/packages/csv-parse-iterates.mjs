import { Readable } from 'node:stream';
import { parse } from 'csv-parse';

try {
  for await (const row of Readable.from(['id,name\n1,la', 'mp\n2,desk\n']).pipe(parse({ columns: true }))) {
    console.log(`LOG ${row.id} ${row.name}`);
  }
} finally {
  parse('a,"b', (error) => console.log(`LOG ${error.code}`));
}
