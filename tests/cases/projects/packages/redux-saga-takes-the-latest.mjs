import { runSaga, stdChannel } from 'redux-saga';
import { cancelled, delay, takeLatest } from 'redux-saga/effects';

function* search({ text }) {
  try {
    yield delay(10);
    console.log(`LOG results for ${text}`);
  } finally {
    if (yield cancelled()) console.log(`LOG cancelled ${text}`);
  }
}
const channel = stdChannel();
runSaga({ channel }, function* () {
  yield takeLatest('search', search);
});
for (const text of ['l', 'la']) channel.put({ type: 'search', text });
