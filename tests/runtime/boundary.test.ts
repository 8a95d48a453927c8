import { describe, expect, it } from 'vitest';
import { findLeaks, loosenCompounds, redact } from '../../runtime/roles/boundary.ts';
import { harvestIdentifiers, isDistinctive } from '../../runtime/roles/identifiers.ts';

const SOURCE = `
<main class="hero sign-up price-card btn--primary xqzzyv"><h1 id="mainHeading">Ferrybook</h1></main>
<style>.tide-strip:hover { color: #1a2b3c; line-height: 1.5; margin: 120px; --brand-ink: red }</style>
<script>const berthCount = 3; /* from plumbuxian */ function render(e) { return e.key === 'ArrowDown' } // readability, sparkline</script>`;

const forbidden = (allowed = '') => ({
  code: true,
  scores: true,
  scoreNames: ['design quality', 'originality', 'craft', 'functionality'],
  identifiers: harvestIdentifiers(SOURCE),
  secrets: [{ kind: 'the seed', text: 'a1b2c3d4' }],
  allowed,
});

describe('the boundary scan', () => {
  it.each([
    'The price-card is dull.',
    'A PRICE-CARD-like box',
    'Use btn--primary here',
    'mainHeading is small',
    'berthCount',
    'the xqzzyv band',
    'plumbuxian',
    'the tide-strip',
    'brand-ink',
    'Wrap it in a <section>.',
    'Render <Banner /> first',
    'h1 { color: red }',
    'set font-size: 12px; there',
    'the .lead-in paragraph',
    'as in src/App.tsx',
    'const total = 3',
    'document.title',
    'I would give it 7/10.',
    'It scores a 6.',
    'Craft: 5',
    'seed A1B2C3D4',
  ])('catches %j', (text) => {
    expect(findLeaks(text, forbidden())).not.toEqual([]);
  });

  it.each([
    'The hero is bold, and the sign-up form has a clear call-to-action.',
    'Set it at 120px in #1a2b3c with a generous line-height; render it large.',
    'Ferrybook takes 7 out of 10 walkers, from 3/10/2026 — well-made, hand-drawn.',
    'Built for teams on Node.js. Prices < 5 and > 2.',
    'Press ArrowDown.',
    '3. Show the passenger rating\n4. Reserve a place',
    'It starts at Score: 0, and --help lists the rest.',
    'Document the window. Let it breathe = good.',
  ])('lets pass %j', (text) => {
    expect(findLeaks(text, forbidden())).toEqual([]);
  });

  it('lets pass what the user wrote or the page shows', () => {
    const text = 'Show berthCount inside <section> as 9/10.';
    expect(findLeaks(text, forbidden(text))).toEqual([]);
    expect(redact(text, forbidden())).toBe('Show [withheld] inside [withheld] as [withheld].');
  });

  it('respells two plain words that the source happens to join, and nothing else', () => {
    const said = { note: ['The Price-card and its sparkline', 'berthCount, btn--primary, well-made'] };
    expect(loosenCompounds(said, forbidden())).toEqual({ note: ['The Price card and its spark line', said.note[1]] });
  });

  it('looks for a seed only when it could not turn up by chance', () => {
    expect(['7', '2026', 'spring', 'first-try', 'a1b2c3d4', 'harbour-41'].filter(isDistinctive)).toEqual([
      'a1b2c3d4',
      'harbour-41',
    ]);
  });
});
