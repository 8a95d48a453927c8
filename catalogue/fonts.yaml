# Open-licence families. Each id is the Fontsource package @fontsource/ID. The descriptions are model-written.
version: 1
fonts:
  - id: abril-fatface
    family: Abril Fatface
    licence: OFL-1.1
    styles: "400"
    character: A poster Didone with very heavy stems and hairline flicks. For a few large words.
  - id: albert-sans
    family: Albert Sans
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A Nordic geometric sans, clear and cool without being severe.
  - id: alegreya
    family: Alegreya
    licence: OFL-1.1
    styles: 400 to 900, with italics
    character: A calligraphic book serif with a lively, uneven rhythm. Made for long literature.
  - id: alegreya-sans
    family: Alegreya Sans
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A narrow humanist sans that keeps the movement of a pen.
  - id: alfa-slab-one
    family: Alfa Slab One
    licence: OFL-1.1
    styles: "400"
    character: An extra-black slab with tight counters, like fairground wood type.
  - id: anton
    family: Anton
    licence: OFL-1.1
    styles: "400"
    character: A tall, dense advertising sans that stacks into solid blocks.
  - id: anybody
    family: Anybody
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A squarish sans with the swagger of nineties sports graphics.
  - id: archivo
    family: Archivo
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A sturdy American grotesque, at ease in both headlines and tables.
  - id: archivo-black
    family: Archivo Black
    licence: OFL-1.1
    styles: "400"
    character: A wide, very heavy grotesque that fills a line like a stamp.
  - id: arvo
    family: Arvo
    licence: OFL-1.1
    styles: 400 and 700, with italics
    character: A geometric slab of even stroke, plain and dependable.
  - id: atkinson-hyperlegible
    family: Atkinson Hyperlegible
    licence: OFL-1.1
    styles: 400 and 700, with italics
    character: A sans drawn for low vision, in which no letter resembles another.
  - id: azeret-mono
    family: Azeret Mono
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A wide, blunt monospace with the air of machine-read print.
  - id: b612
    family: B612
    licence: OFL-1.1
    styles: 400 and 700, with italics
    character: A sans made for cockpit displays, with notched joints and unmistakable figures.
  - id: barlow
    family: Barlow
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A slightly rounded sans descended from highway signs and number plates.
  - id: barlow-condensed
    family: Barlow Condensed
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A narrow road-sign sans for timetables, scores and tight labels.
  - id: besley
    family: Besley
    licence: OFL-1.1
    styles: 400 to 900, with italics
    character: A Clarendon with bracketed slabs and ball terminals. Warm and Victorian.
  - id: big-shoulders-display
    family: Big Shoulders Display
    licence: OFL-1.1
    styles: 100 to 900
    character: A very condensed industrial sans, from the lettering of a railway city.
  - id: bitter
    family: Bitter
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A low-contrast slab with a large body, comfortable in paragraphs on a screen.
  - id: bodoni-moda
    family: Bodoni Moda
    licence: OFL-1.1
    styles: 400 to 900, with italics
    character: Extreme contrast and upright poise. Its hairlines need large sizes.
  - id: bricolage-grotesque
    family: Bricolage Grotesque
    licence: OFL-1.1
    styles: 200 to 800
    character: A grotesque with pinched joints and odd details that show as it grows.
  - id: bungee
    family: Bungee
    licence: OFL-1.1
    styles: "400"
    character: Blocky sign-shop capitals that work across or down a page.
  - id: cabin
    family: Cabin
    licence: OFL-1.1
    styles: 400 to 700, with italics
    character: A humanist sans in the British transport tradition, softly finished.
  - id: caprasimo
    family: Caprasimo
    licence: OFL-1.1
    styles: "400"
    character: A soft, swollen serif with the cheer of a seventies record sleeve.
  - id: cardo
    family: Cardo
    licence: OFL-1.1
    styles: 400 and 700, italic in 400
    character: A Renaissance roman for scholars, light on the page.
  - id: caveat
    family: Caveat
    licence: OFL-1.1
    styles: 400 to 700
    character: Quick, legible handwriting for notes in a margin.
  - id: chakra-petch
    family: Chakra Petch
    licence: OFL-1.1
    styles: 300 to 700, with italics
    character: A square sans with cut corners, like the marking on equipment.
  - id: chivo
    family: Chivo
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A compact grotesque that is forceful in black and quiet in regular.
  - id: cinzel
    family: Cinzel
    licence: OFL-1.1
    styles: 400 to 900
    character: Capitals after Roman inscriptions. For short, ceremonial lines.
  - id: commissioner
    family: Commissioner
    licence: OFL-1.1
    styles: 100 to 900
    character: A low-contrast humanist sans with classical proportions.
  - id: cormorant-garamond
    family: Cormorant Garamond
    licence: OFL-1.1
    styles: 300 to 700, with italics
    character: A sharp, delicate Garamond with a small body, for large sizes.
  - id: courier-prime
    family: Courier Prime
    licence: OFL-1.1
    styles: 400 and 700, with italics
    character: The screenplay typewriter, redrawn with more weight.
  - id: crimson-pro
    family: Crimson Pro
    licence: OFL-1.1
    styles: 200 to 900, with italics
    character: An old-style text serif with the even colour of a well-set textbook.
  - id: darker-grotesque
    family: Darker Grotesque
    licence: OFL-1.1
    styles: 300 to 900
    character: A grotesque with a small body and long stems, striking when set tight and large.
  - id: dm-mono
    family: DM Mono
    licence: OFL-1.1
    styles: 300 to 500, with italics
    character: A soft geometric monospace for figures and captions.
  - id: domine
    family: Domine
    licence: OFL-1.1
    styles: 400 to 700
    character: A stout news serif with short extenders, built for screens.
  - id: eb-garamond
    family: EB Garamond
    licence: OFL-1.1
    styles: 400 to 800, with italics
    character: A faithful sixteenth-century roman with a graceful italic.
  - id: epilogue
    family: Epilogue
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A broad sans with flat curves and a confident, editorial voice.
  - id: familjen-grotesk
    family: Familjen Grotesk
    licence: OFL-1.1
    styles: 400 to 700, with italics
    character: A compact Swedish grotesque with visible ink traps.
  - id: faustina
    family: Faustina
    licence: OFL-1.1
    styles: 300 to 800, with italics
    character: A sturdy, economical newspaper serif.
  - id: figtree
    family: Figtree
    licence: OFL-1.1
    styles: 300 to 900, with italics
    character: A friendly geometric sans that stays out of the way in an interface.
  - id: fira-sans
    family: Fira Sans
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A narrow humanist sans that reads well on small, poor screens.
  - id: fjalla-one
    family: Fjalla One
    licence: OFL-1.1
    styles: "400"
    character: A condensed headline sans with some contrast, like a tabloid's front page.
  - id: fragment-mono
    family: Fragment Mono
    licence: OFL-1.1
    styles: 400, with italic
    character: A Swiss grotesque fitted to a fixed width.
  - id: fraunces
    family: Fraunces
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A soft, leaning old-style serif from early advertising.
  - id: fredoka
    family: Fredoka
    licence: OFL-1.1
    styles: 300 to 700
    character: A plump rounded sans, like letters cut from foam.
  - id: gabarito
    family: Gabarito
    licence: OFL-1.1
    styles: 400 to 900
    character: A light-hearted geometric sans with the clarity of a school worksheet.
  - id: gloock
    family: Gloock
    licence: OFL-1.1
    styles: "400"
    character: A high-contrast headline serif with wedge terminals and a dense texture.
  - id: graduate
    family: Graduate
    licence: OFL-1.1
    styles: "400"
    character: Octagonal slab capitals from college jerseys.
  - id: grandstander
    family: Grandstander
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: Bouncing hand-drawn letters from a children's book.
  - id: hanken-grotesk
    family: Hanken Grotesk
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: An even, unassuming grotesque for interfaces and long forms.
  - id: hepta-slab
    family: Hepta Slab
    licence: OFL-1.1
    styles: 100 to 900
    character: A very wide slab whose thin weights look ruled with a pen.
  - id: ibm-plex-mono
    family: IBM Plex Mono
    licence: OFL-1.1
    styles: 100 to 700, with italics
    character: An engineer's monospace with a typewriter's italic.
  - id: ibm-plex-sans
    family: IBM Plex Sans
    licence: OFL-1.1
    styles: 100 to 700, with italics
    character: A grotesque that sets right angles against smooth curves. Technical and humane.
  - id: im-fell-english
    family: IM Fell English
    licence: OFL-1.1
    styles: 400, with italic
    character: Seventeenth-century type with its rough, inky edges left on.
  - id: josefin-sans
    family: Josefin Sans
    licence: OFL-1.1
    styles: 100 to 700, with italics
    character: A twenties geometric with a tiny body and pointed capitals.
  - id: jost
    family: Jost
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A Bauhaus geometric of circles and sharp points.
  - id: kalam
    family: Kalam
    licence: OFL-1.1
    styles: 300, 400 and 700
    character: Slanted ballpoint handwriting, steady enough for a paragraph.
  - id: karla
    family: Karla
    licence: OFL-1.1
    styles: 200 to 800, with italics
    character: A loosely spaced grotesque with small, endearing irregularities.
  - id: krona-one
    family: Krona One
    licence: OFL-1.1
    styles: "400"
    character: A wide, low sans from hand-lettered Swedish posters.
  - id: league-gothic
    family: League Gothic
    licence: OFL-1.1
    styles: "400"
    character: A classic, very narrow American gothic for towering headlines.
  - id: league-spartan
    family: League Spartan
    licence: OFL-1.1
    styles: 100 to 900
    character: A bold geometric with a low waist and a strong stance.
  - id: lexend
    family: Lexend
    licence: OFL-1.1
    styles: 100 to 900
    character: An open, generously spaced sans drawn for ease of reading.
  - id: libre-caslon-text
    family: Libre Caslon Text
    licence: OFL-1.1
    styles: 400 and 700, italic in 400
    character: A Caslon as mid-century advertising artists lettered it. Trustworthy and a little formal.
  - id: libre-franklin
    family: Libre Franklin
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: "The American newspaper gothic: plain, solid and civic."
  - id: literata
    family: Literata
    licence: OFL-1.1
    styles: 200 to 900, with italics
    character: A calm serif made for reading whole books on a screen.
  - id: marcellus
    family: Marcellus
    licence: OFL-1.1
    styles: "400"
    character: Flared letters that look cut in stone, with a gentle lower case.
  - id: michroma
    family: Michroma
    licence: OFL-1.1
    styles: "400"
    character: A wide, squared sans from the instrument panels of the sixties.
  - id: newsreader
    family: Newsreader
    licence: OFL-1.1
    styles: 200 to 800, with italics
    character: A crisp transitional serif for long journalism.
  - id: old-standard-tt
    family: Old Standard TT
    licence: OFL-1.1
    styles: 400 and 700, italic in 400
    character: The modern face of nineteenth-century scientific books.
  - id: overpass
    family: Overpass
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: Motorway lettering with slanted tops to its stems.
  - id: petrona
    family: Petrona
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A wedge serif with a kitchen-table warmth.
  - id: piazzolla
    family: Piazzolla
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A compact, angular serif that stays distinct in narrow columns.
  - id: pixelify-sans
    family: Pixelify Sans
    licence: OFL-1.1
    styles: 400 to 700
    character: Letters built on a coarse pixel grid, from early video games.
  - id: public-sans
    family: Public Sans
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A neutral, strong sans made for government services.
  - id: rokkitt
    family: Rokkitt
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A geometric slab with a small body, like a thirties catalogue.
  - id: rubik
    family: Rubik
    licence: OFL-1.1
    styles: 300 to 900, with italics
    character: A stout sans with slightly rounded corners, solid as a toy block.
  - id: saira-stencil-one
    family: Saira Stencil One
    licence: OFL-1.1
    styles: "400"
    character: A heavy stencil, as sprayed on crates.
  - id: schibsted-grotesk
    family: Schibsted Grotesk
    licence: OFL-1.1
    styles: 400 to 900, with italics
    character: A tight, active news grotesque.
  - id: shrikhand
    family: Shrikhand
    licence: OFL-1.1
    styles: "400"
    character: A fat, slanted display face from hand-painted street signs.
  - id: source-sans-3
    family: Source Sans 3
    licence: OFL-1.1
    styles: 200 to 900, with italics
    character: A slim, open gothic for dense interfaces.
  - id: source-serif-4
    family: Source Serif 4
    licence: OFL-1.1
    styles: 200 to 900, with italics
    character: A rational serif that suits reports and reference works.
  - id: spectral
    family: Spectral
    licence: OFL-1.1
    styles: 200 to 800, with italics
    character: A light, sharp serif with a French accent, for essays.
  - id: syne
    family: Syne
    licence: OFL-1.1
    styles: 400 to 800
    character: An art-school sans that grows wider as it grows heavier.
  - id: unbounded
    family: Unbounded
    licence: OFL-1.1
    styles: 200 to 900
    character: A very wide, round display sans that takes all the room it is given.
  - id: vollkorn
    family: Vollkorn
    licence: OFL-1.1
    styles: 400 to 900, with italics
    character: A dark, wholesome text serif with heavy feet.
  - id: work-sans
    family: Work Sans
    licence: OFL-1.1
    styles: 100 to 900, with italics
    character: A wide early grotesque, relaxed in text and characterful at the extremes.
  - id: yeseva-one
    family: Yeseva One
    licence: OFL-1.1
    styles: "400"
    character: A decorative serif with curling, teardrop terminals.
  - id: zilla-slab
    family: Zilla Slab
    licence: OFL-1.1
    styles: 300 to 700, with italics
    character: A smooth, businesslike slab with a true italic.
