import { defineConfig } from 'vite';

export default defineConfig({
  build: {
    rolldownOptions: { input: ['index.html', 'data.html'] },
    // These have `light-dark()`. Its replacement for older browsers would ignore an element's `color-scheme`.
    cssTarget: ['chrome140', 'firefox140', 'safari26'],
  },
});
