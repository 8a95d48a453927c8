import { anyOf, wordTest } from '../claims/words.ts';

/** What is large enough for a Studio run. */
export const SURFACE = `${anyOf(`
  page homepage webpage site website microsite app application webapp screen surface dashboard portal portfolio blog
  storefront store shop console panel interface ui ux frontend front_end flow experience wizard docs documentation
  onboarding checkout landing one_pager lander game editor tool calculator gallery view journey presence product
  directory catalog(?:ue)? marketplace wiki changelog newsletter annual_report exhibition calendar board tracker thing
  everything`)}s?`;

/** One part of a surface, or one property of it. */
export const PART = `${anyOf(`
  button btn cta link icon logo badge chip pill tag tooltip modal dialog popover popup dropdown drop_down select
  checkbox radio toggle switch slider input field textarea label placeholder card tile tab accordion carousel
  breadcrumb pagination spinner loader toast alert banner avatar picker stepper navbar nav navigation header footer
  sidebar hero heading headline title subtitle caption image img photo divider bar component widget element snippet
  table row column cell list box menu arrow text copy paragraph section
  padding margin gap spacing border radius corner shadow colou?r background font size weight height width opacity
  z_index alignment overflow outline ring underline hover state transition animation breakpoint css class selector
  rule style typo contrast scrollbar favicon`)}(?:e?s)?`;

export const CREATE = anyOf(`
  create build design make craft develop produce generate draft prototype mock_up put_together whip_up spin_up set_up
  knock_up come_up_with throw_together code write add launch ship need needs want wants would_like d_like looking_for
  give_(?:me|us) get_(?:me|us) implement do sketch imagine invent could_use`);

/** Verbs that ask for a new visual world. */
export const REPLACE = anyOf(`
  re-?design(?:ing)? overhaul(?:ing)? revamp(?:ing)? re-?brand re-?imagine rebuild rework re-?style re-?skin remake re-?do
  rethink reinvent moderni[sz]e refresh transform replace rewrite relaunch recreate scrap renovate reboot reconceive`);

/** Other ways of asking for one. */
export const NEW_WORLD = new RegExp(
  [
    String.raw`\b(?:an?|full|complete|total|needs?|wants?) (?:[\w-]+ ){0,2}(?:re-?design|overhaul|revamp|re-?brand|makeover|make-over|face-?lift|rethink|refresh)\b`,
    String.raw`\b(?:new|fresh|different|bolder|modern) (?:[\w-]+ )?(?:look|identity|aesthetic|direction|visual \w+|art direction|coat of paint|skin|face|feel|vibe)\b`,
    String.raw`\b(?:an?) (?:[\w-]+ )?(?:new|fresh|different) design\b(?! (?:system|token))`,
    String.raw`\b(?:from scratch|from the ground up|start (?:over|again|afresh|fresh)|(?:tear|rip|burn) \w+ (?:down|up)|throw (?:\w+ ){0,3}(?:out|away)|into (?:this|the 21st) (?:decade|century)|up to date)\b`,
    String.raw`\b(?:look|feel)s? (?:completely|totally|entirely|radically|nothing) (?:different|new|like)`,
    String.raw`\bmake (?:\w+ ){1,4}(?:look |feel )?(?:modern|premium|beautiful|stunning|distinctive|unforgettable|stand out|contemporary|memorable)\b`,
    String.raw`\b(?:turn|transform) (?:[\w-]+ ){1,4}into something\b`,
    String.raw`\b(?:needs?|be|get|want \w+(?: \w+){0,2}) (?:completely |fully )?(?:redesigned|overhauled|rebuilt|reimagined|redone|revamped|rethought)\b`,
  ].join('|'),
);

/** A complaint about the whole look. With nothing else asked, it asks for a new one. */
export const DATED =
  /\b(?:dated|outdated|old-fashioned|ugly|hideous|boring|bland|stale|tired|(?:like|from|in) (?:it's |the )?(?:(?:19|20)?\d0s|199\d|20[01]\d)|hate (?:the|our|how))\b/;
export const ABSENT = new RegExp(
  String.raw`\b(?:have no|has no|(?:don't|doesn't|not) have an?|without an?) (?:\w+ )?${SURFACE}\b`,
);

/** The surface is said to exist, and is not only named. */
export const EXISTING = /\b(?:overhaul\w*|existing|current|legacy|old)\b/;

export const ADJUST = anyOf(`
  fix change make set tweak adjust increase decrease reduce bump move align cent(?:er|re) swap remove add update
  darken lighten shrink enlarge widen round nudge correct hide rename turn give use put style restyle drop tighten stop`);
export const FAULT = wordTest(`
  broken typo misaligned off overflows? overflowing overlaps? overlapping wraps? wrapping clipped cut_off too wrong missing
  should \\d+_?(?:px|rem|em|pt) \\d+px squashed stretched blurry jumps flickers cramped`);
/** With these, a small fix is wanted in many places, which is polish. */
export const THROUGHOUT =
  /\b(?:across|throughout|everywhere|site-?wide|whole|entire|all (?:the|of|our)|issues|problems|inconsisten\w+|overall|rough edges)\b/;

export const EXAMINE = new RegExp(
  [
    String.raw`\b${anyOf(`
      audit(?:ing|ed)? review(?:ed)? critique critici[sz]e check inspect assess(?:ment)? evaluate analy[sz]e examine scan test qa lint
      proofread grade rate roast vet verify validate diagnose polish(?:ing|ed)? tidy clean_up tighten refine finesse
      (?:de-?)?slop accessib\\w+ a11y wcag usability heuristics? hierarchy readiness screen_readers? feedback once_over
      (?:an?|your)(?:_\\w+)?_report(?!_(?:page|screen|view)) list_of_(?:what|issues|problems) second_opinion look_(?:over|at|through) go_(?:over|through) rough_edges finishing_touches final_pass (?:token_)?drift\\w*
      ship_ready production_ready launch_ready ready_(?:to|for) good_(?:to_go|enough) sign_off ai_generated generic templated
      what(?:'s|_is)_(?:wrong|broken) holds?_up (?:compl(?:y|ies)|conforms?|consistent) (?:find|flag|spot|list|catch)(?:_\\w+){0,4}_(?:problems|issues|bugs|flaws|mistakes|defects)`)}\b`,
  ].join('|'),
);

const A_REPORT = `(?:report|findings|write-?up|summary|assessment|diagnosis|(?:tell|show|give|send) (?:me|us)|let (?:me|us) know|list)`;
/** The one thing that takes a mixed request from the Studio. */
export const REPORT_FIRST = new RegExp(
  [
    String.raw`\b${A_REPORT}\b[^.;]*\b(?:first(?! (?:screen|page|impression|time))|before|for now)\b`,
    String.raw`\b(?:first|before|start (?:with|by)|begin (?:with|by)|for now)\b[^.;]*\b${A_REPORT}\b`,
    String.raw`\b(?:before|ahead of|until) (?:we|i|any|the|a|our|deciding|committing)\b`,
    String.raw`\b(?:we|i)(?:'ll| will| can| may| might) (?:then )?(?:decide|consider|think about)|\b(?:whether|if|does|do) (?:[\w-]+ ){1,3}(?:needs?|should|worth|deserves)\b|^should (?:we|i)\b`,
    String.raw`\b(?:just|only) (?:want |need )?(?:an?|the) (?:report|audit|review)|\b(?:report|audit) only\b|\b(?:anything|it) yet\b|\b(?:later|next (?:month|quarter|year))\b`,
  ].join('|'),
);

export const SYSTEM = anyOf(`
  design_system design_tokens? tokens design_dna dna design\\.md style_?guide (?:design|visual)_language (?:css|theme)_variables
  custom_properties (?:colou?r_)?palette type_scale spacing_scale visual_system dtcg specimen tokens\\.(?:css|json)`);
export const CODIFY = anyOf(`
  extract codify document derive distil+ capture export pull(?:_out)? generate write(?:_up|_down)? create build make produce
  record formali[sz]e reverse_engineer extend expand grow update add get give need want list define harvest lift dump`);

/** Words that, in a request, can only be about this workflow. */
export const OWN_WORKINGS = new RegExp(
  String.raw`\b${anyOf(`
    workflow\\.yaml evaluator(?:'?s)? visual_director orchestrator (?:planner|builder|reviewer)(?:'s)?_(?:prompt|role|agent)
    decision_(?:table|rows?) (?:ship|quality|score|scoring|originality)_(?:floors?|thresholds?) score_inflation inflat\\w+_scores?
    (?:run|studio)_(?:traces?|journals?|logs?|history) (?:past|previous|recent|last|earlier|our|my|these|across|studio|all|the)(?:_\\w+)?_runs
    pivots pivot(?:ing)?_(?:pa\\w+|rate|help\\w*|rule) (?:system|role|agent|studio|our|the)_prompts? rubric ablation ablate meta_lane
    (?:scoring|criteria)_weights (?:generated_\\w+|(?:it|studio)_(?:generates|makes|builds|produces)|outputs|results|directions)_(?:all_)?(?:look|feel)_(?:alike|similar|the_same)
    cost_(?:by|per)_(?:role|run) (?:which|each|per)_role boundary_rejections (?:build|iteration)_budgets?
    (?:workflow|harness|pipeline|process|studio|stagecraft)_itself (?:studio|stagecraft|harness)(?:'s)?_(?:workflow|keeps|always|pipeline|process|outputs?)
    (?:improve|tune|optimi[sz]e|speed_up|debug|calibrate|tweak|fix)_(?:the|our|this|your)_(?:design_)?(?:workflow|harness|pipeline|studio|scoring)(?!_(?:page|screen|site|website|editor|builder|view))`)}\b`,
);

/** Everyday words, which mean this workflow when the request names no surface and no part of one. */
export const WORKINGS = wordTest(`
  (?:every|each|per|a|the|that)(?:_\\w+)?_run runs scores? scoring iterations? refine(?:ment)?_(?:rounds?|loops?|steps?) builds harness stagecraft
  workflow pipeline prompts? layers? model agents? roles? planner builder reviewer pivot(?:ing)? seeds? traces? journals? floor
  token_(?:usage|spend|cost) directions meta`);
