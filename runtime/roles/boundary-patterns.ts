const HTML_ELEMENTS =
  'a|article|aside|body|br|button|canvas|details|dialog|div|fieldset|figure|footer|form|h[1-6]|head|header|html|img|input|label|li|link|main|meta|nav|ol|p|path|script|section|select|span|style|svg|table|td|textarea|th|tr|ul';
const SOURCE_EXTENSIONS =
  'html?|css|scss|less|[cm]?js|jsx|tsx?|vue|svelte|astro|mdx|php|erb|liquid|twig|njk|hbs|ejs|pug|cshtml';

/** Text that reads as markup, styles or script, wherever it came from. */
export const CODE_SHAPES: readonly RegExp[] = [
  new RegExp(`</?(?:${HTML_ELEMENTS})(?:\\s[^<>]{0,200})?/?>`, 'gi'),
  /<\/?[A-Z][A-Za-z]+(?:\s[^<>]{0,200})?\/?>/g,
  /\b(?:class|className|id|href|src|style|data-[\w-]+)=["'{][^"'}\s]*/g,
  /\{\s*[a-z-]+\s*:[^{}\n]{1,200}[;}]/g,
  /\b[a-z]+(?:-[a-z]+)+\s*:\s*[^\s;]{1,40};/g,
  /\bvar\(--[\w-]+|(?<![\w-])--[a-z][\w-]+:/g,
  /(?<=^|[\s(`"'])[.#][a-z][a-z\d]*[-_][\w-]+/gim,
  /@(?:media|import|keyframes|font-face)\b/g,
  /\b(?:const|let|var)\s+\w+\s*=|\bfunction\s*\w*\([\w\s,]*\)\s*\{|\)\s*=>|\b(?:document|window)\.[a-z]\w+/g,
  // Names such as "Node.js" are products, not files.
  new RegExp(`(?<![\\w./-])(?![A-Z]\\w*\\.js\\b)[\\w./-]{1,120}\\.(?:${SOURCE_EXTENSIONS})\\b`, 'g'),
  /```/g,
];

/** A score written into prose. No scan can know a bare "7", so structure keeps the real ones apart. */
export const scoreShapes = (names: readonly string[] = []): RegExp[] => [
  /(?<![\d/.])(?:10|\d)(?:\.\d+)? *(?:\/|out of) *(?:10|ten)\b(?![/.]\d| +[a-z]+s\b)/gi,
  /\b(?:scor(?:e|es|ed|ing)|rat(?:ed|ing))\b[ :=]+(?:(?:it|of|is|at|a|an|only) +){0,3}(?:10|[1-9])(?:\.\d+)?\b/gi,
  ...names.map(
    (name) => new RegExp(`\\b${name.replaceAll(' ', ' ?')} *(?:[:=(]|is an?|gets an?) *\\d+(?:\\.\\d+)?`, 'gi'),
  ),
];

/** Files whose names and contents count as source. */
export const SOURCE_FILE = new RegExp(
  `\\.(?:${SOURCE_EXTENSIONS}|svg|jinja2?|haml|slim|razor|tmpl|py|rb|go|rs|java|kt|swift|cs|exs?|heex|dart|elm)$`,
  'i',
);

/** Where source gives something a name: attributes, selectors, custom properties, declarations and comments. */
export const NAMING_PLACES: readonly RegExp[] = [
  /\b(?:class|className|id|data-testid)\s*=\s*["'`]([^"'`]*)["'`]/g,
  /(?:^|[\s,>+~}(])[a-z]*[.#]([a-z][\w-]*)(?=[^{};]{0,200}\{)/gim,
  /--([a-z][\w-]*)\s*:/gi,
  /\b(?:function|class|const|let|var)\s+([\w$]+)/g,
];

export const COMMENTS = /<!--[\s\S]*?-->|\/\*[\s\S]*?\*\/|(?<![:"'\w])\/\/.*/g;

/** The everyday words of designers that a dictionary lacks. Source uses them too, and they give nothing away. */
export const DESIGN_WORDS: readonly string[] = `
  navbar sidebar topbar toolbar dropdown tooltip popover popup checkbox textbox combobox listbox tablist tabpanel
  contentinfo breadcrumb breadcrumbs carousel wordmark logotype subhead subheading subheadline lede masthead microcopy
  viewport keyline hairline monospace monospaced grotesk stepper scroller signup login logout waitlist onboarding
  lightbox megamenu infographic dataset favicon homepage webpage emoji todo howto faqs ctas colophon placeholder
  whitespace scrollbar textarea unstyled inline backend frontend autofill autocomplete
  arrowup arrowdown arrowleft arrowright pageup pagedown
  javascript typescript iphone ipad youtube github linkedin paypal whatsapp macos
  call-to-action sign-up sign-in log-in opt-in drop-down pop-up add-on follow-up close-up check-in check-out
  full-width full-bleed full-screen half-width two-column three-column two-up three-up side-by-side step-by-step
  sans-serif small-caps line-height letter-spacing top-left top-right bottom-left bottom-right left-aligned
  right-aligned off-white off-screen high-contrast low-contrast reduced-motion how-to how-it-works
`
  .trim()
  .split(/\s+/);
