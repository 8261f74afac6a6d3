// Runs the check that the URL names, and logs one line for the test to read: any browser can do that.
import { runCheck } from './checks.js';

function runCheckInWorker(name) {
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  worker.postMessage(name);
  return new Promise((resolve) => worker.addEventListener('message', ({ data }) => resolve(data)));
}

const [name, inWorker] = new URLSearchParams(location.search).keys();
(inWorker ? runCheckInWorker : runCheck)(name).then((report) =>
  console.log(`report=${encodeURIComponent(JSON.stringify(report))};`),
);
