import { runCheck } from './checks.js';

addEventListener('message', async ({ data }) => postMessage(await runCheck(data)));
