import http from 'node:http';
import nock from 'nock';

nock.disableNetConnect();
const scope = nock('http://localhost').get('/user').delay(10).reply(200, { name: 'ann' });
http.get('http://localhost/user', (response) => {
  console.log(`LOG status ${response.statusCode}`);
  response.on('data', (body) => console.log(`LOG ${body}`)).on('end', () => console.log(`LOG done ${scope.isDone()}`));
});
