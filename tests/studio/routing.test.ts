import { describe, expect, it } from 'vitest';
import { routeRequest } from '../../nodes/studio/routing/route.ts';
import { page } from '../support/studio-cast.ts';
import { workspace } from '../support/workspace.ts';
import { IDIOMS, REQUESTS } from './requests.ts';

function laneOf(request) {
  const route = routeRequest(request);
  return route.baseline ? 'baseline' : route.lane;
}

it.each(Object.entries(REQUESTS))('routes to %s', (lane, requests) => {
  expect(requests.filter((request) => laneOf(request) !== lane)).toEqual([]);
});

it('asks when a request is outside the table, and never takes a wrong lane', () => {
  expect(IDIOMS.filter(laneOf)).toEqual([]);
  expect(routeRequest('Audit ./site and extract its tokens')).toEqual({ fits: ['review', 'design-system'] });
});

it.each([
  ['Redesign (https://example.com/a?b=1), please.', ['https://example.com/a?b=1']],
  ['Audit the UI/UX of localhost:3000 and "./my site/"', ['http://localhost:3000']],
  ['Overhaul ./site to feel like example.com; see src/App.tsx', ['./site']],
  ['Create a landing page for example.com', []],
])('finds the targets in %j', (request, targets) => expect(routeRequest(request).targets).toEqual(targets));

describe('studio "REQUEST"', () => {
  const space = workspace({ 'my site/index.html': page() }, { STAGECRAFT_BROWSER: 'none' });
  const lines = ({ stdout }) => stdout.trim().split('\n').map(JSON.parse);

  it('says which lane and why, and with --dry-run does no more', async () => {
    const { code, stdout } = await space.cli('studio', 'Overhaul "./my site"', '--dry-run');
    expect(code).toBe(0);
    expect(stdout).toMatch(/^Lane: Studio with a baseline, on \.\/my site\n.*says "overhaul \.\/my site"/);
    expect((await space.cli('runs', '--json')).stdout).toBe('');
  });

  it('runs the Studio on what the request names', async () => {
    const args = ['--backend', 'handoff', '--run-id', 'run', '--json'];
    const [route, result] = lines(await space.cli('studio', 'Overhaul "./my site"', ...args));
    expect(route).toMatchObject({ status: 'routed', lane: 'studio', baseline: true });
    expect(result).toMatchObject({ status: 'paused', role: 'planner' });
    expect(space.read('baseline/site/index.html')).toBe(page());
  });

  it('takes the lane that --lane names', async () => {
    const [route, result] = lines(await space.cli('studio', 'Overhaul "./my site"', '--lane', 'review', '--json'));
    expect(route).toMatchObject({ lane: 'review', why: '--lane review was given.' });
    expect(result).toMatchObject({ target: './my site', visual_status: 'unverified' });
  });

  it('asks for --lane when it is unsure, and runs nothing', async () => {
    const { code, stderr } = await space.cli('studio', 'Time for a makeover of "./my site"', '--run-id', 'unsure');
    expect([code, stderr]).toEqual([2, expect.stringMatching(/Choose one with --lane:\n {2}studio/)]);
    expect((await space.cli('runs', '--json')).stdout).not.toContain('unsure');
  });

  it('asks for a target when the lane needs one', async () => {
    const { code, stderr } = await space.cli('studio', 'Extract a DESIGN.md');
    expect(code).toBe(2);
    expect(stderr).toMatch(/Lane: Design system[\s\S]*Add --target/);
  });
});
