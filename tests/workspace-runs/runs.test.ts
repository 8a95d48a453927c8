// One file for the runner, so that the server's modules are loaded once.
import { afterEach, vi } from 'vitest';
import './altered.ts';
import './api.ts';
import './finding.ts';
import './pages.ts';
import './suites.ts';
import './workflows.ts';

afterEach(() => vi.unstubAllEnvs());
