// Each function serves on a free loopback port until the test ends, and returns the URL.
import { createServer, preview } from 'vite';
import { onTestFinished } from 'vitest';

const LOOPBACK = { host: '127.0.0.1', port: 0 };

function registerServer(server) {
  onTestFinished(() => server.close());
  return server.resolvedUrls.local[0];
}

/** Serves what Vite has built: by default, the playground. */
export async function serveBuilt({ headers = {}, ...config } = {}) {
  return registerServer(await preview({ logLevel: 'error', preview: { ...LOOPBACK, headers }, ...config }));
}

/** Runs the development server: by default, this package's Vite on the playground. */
export async function serveSource(config = {}, vite = { createServer }) {
  const server = await vite.createServer({ logLevel: 'error', server: LOOPBACK, ...config });
  return registerServer(await server.listen());
}
