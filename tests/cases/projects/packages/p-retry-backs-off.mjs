import pRetry, { AbortError } from 'p-retry';

const flaky = async (attempt) => {
  throw attempt < 3 ? new Error('busy') : new AbortError('gone');
};
const onFailedAttempt = ({ attemptNumber }) => console.log(`LOG attempt ${attemptNumber} failed`);
await pRetry(flaky, { minTimeout: 10, onFailedAttempt }).catch((error) => console.log(`LOG ${error.message}`));
