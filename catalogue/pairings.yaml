# A display face and a text face, by their ids in fonts.yaml. The reasons are model-written.
version: 1
pairings:
  - display: abril-fatface
    text: libre-franklin
    why: A Victorian playbill above a sober newspaper column.
  - display: alfa-slab-one
    text: cabin
    why: Heavy wood type, relieved by an airy humanist text.
  - display: anton
    text: newsreader
    why: A shout and then a considered voice, as on a magazine's opening spread.
  - display: anybody
    text: public-sans
    why: All the attitude in the headline, and none in the small print.
  - display: archivo-black
    text: source-serif-4
    why: A blunt, wide stamp against fine, rational detail.
  - display: barlow-condensed
    text: bitter
    why: Signs to scan and paragraphs to settle into, both of even stroke.
  - display: besley
    text: karla
    why: A shopfront serif with a sans that has just as many quirks.
  - display: big-shoulders-display
    text: ibm-plex-sans
    why: Tall industry over exact engineering.
  - display: bodoni-moda
    text: jost
    why: Two kinds of geometry, one all contrast and one with none.
  - display: bricolage-grotesque
    text: literata
    why: A restless headline, steadied by a book face.
  - display: bungee
    text: rubik
    why: Street signs and a text that shares their soft corners.
  - display: caprasimo
    text: figtree
    why: Soft, full curves over a clean and cheerful text.
  - display: chakra-petch
    text: b612
    why: Equipment markings and cockpit readouts, for dense facts.
  - display: cinzel
    text: eb-garamond
    why: The inscription and the book, from the same Roman root.
  - display: cormorant-garamond
    text: commissioner
    why: Fine, sharp display with a sans of the same classical proportions.
  - display: darker-grotesque
    text: spectral
    why: Long stems in both, for a tall, cool page.
  - display: fjalla-one
    text: faustina
    why: "A front page: compact, urgent and easy to read on."
  - display: gloock
    text: hanken-grotesk
    why: Dense, dark headlines above a pale, even text.
  - display: graduate
    text: work-sans
    why: Club lettering with a wide, easy-going companion.
  - display: grandstander
    text: lexend
    why: Play in the headings, and the least possible effort in the reading.
  - display: hepta-slab
    text: fira-sans
    why: Very wide against narrow, so that rank is clear at any size.
  - display: im-fell-english
    text: alegreya-sans
    why: Old, rough ink beside a clean sans that still remembers the pen.
  - display: josefin-sans
    text: crimson-pro
    why: A jazz-age title page over a traditional text.
  - display: krona-one
    text: piazzolla
    why: Low and wide above sharp and compact.
  - display: league-gothic
    text: courier-prime
    why: A cinema poster and its script.
  - display: marcellus
    text: albert-sans
    why: Carved calm with a cool, clear explanation.
  - display: michroma
    text: overpass
    why: The instrument panel and the road sign.
  - display: saira-stencil-one
    text: barlow
    why: The crate and its shipping label.
  - display: shrikhand
    text: chivo
    why: One exuberant painted word, held by a firm grotesque.
  - display: syne
    text: fragment-mono
    why: A gallery's banner and the typed list of its works.
  - display: unbounded
    text: atkinson-hyperlegible
    why: Round, expansive headlines over the plainest possible reading.
  - display: yeseva-one
    text: source-sans-3
    why: Ornament kept to the headings, with a slim text between them.
