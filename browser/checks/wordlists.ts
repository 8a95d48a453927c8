/** Text that was left in by mistake. Only what cannot be meant is primary. */
export const PLACEHOLDERS = [
  { name: 'filler Latin', pattern: /lorem ipsum dolor|dolor sit amet|^lorem ipsum\W*$/i, severity: 'primary' },
  {
    name: 'a value that a script failed to format',
    pattern:
      /\[object Object\]|^NaN$|[$£€¥₹] ?NaN\b|\bNaN( ?[%€]|[/:-]NaN| \w+ ago\b)|(^|: |\b(on|at|since|until) )Invalid Date\.?$/,
    severity: 'primary',
  },
  { name: 'a missing value', pattern: /^undefined$|[,:] undefined\W*$/, severity: 'advisory' },
  {
    name: 'an unfilled template field',
    pattern: /\{\{\s*[\w.]+\s*\}\}|\[(your|insert|company|product|client) [\w ]{1,24}\]/i,
    severity: 'advisory',
  },
  {
    name: 'a marker that a build did not replace',
    pattern:
      /__[A-Z][A-Z\d]*(_[A-Z\d]+)+__|^__[A-Z]{3,}__$|(%%?|@@|\[\[|\$\{)[A-Z][A-Z\d_]{3,}(%|@@|\]\]|\})|<%[=-].*%>|\{%-? ?\w+.*%\}/,
    severity: 'advisory',
  },
  { name: 'a note to the author', pattern: /\b(TODO|FIXME|TKTK)\b|^TBD$/, severity: 'advisory' },
  {
    name: 'stand-in copy',
    pattern:
      /\b(your|insert) (text|headline|title|content|logo|tagline) here\b|\b(text|content|headline|description) goes here\b|^(feature|card) (title|one|1)$/i,
    severity: 'advisory',
  },
] as const;

/** Phrases that could sell anything. */
export const STOCK_PHRASES =
  /\b(supercharge|revolutioni[sz]e|unlock (the|your)|elevate your|seamless(ly)?|game-chang(er|ing)|next level|cutting-edge|all-in-one (platform|solution)|everything you need to|effortless(ly)?)\b/i;
