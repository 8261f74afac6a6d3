#!/usr/bin/env node
import { enableCompileCache } from 'node:module';

// The cache applies only to modules that are compiled after this call, so the import is dynamic.
enableCompileCache();
await import('../dist/cli.js');
