# Kinds of designed things, described by how they are organised. None is a website, so none can be copied as one.
# The descriptions are model-written.
version: 1
references:
  - name: Transit diagram
    description: >-
      Geography gives way to order. Lines run level, upright or diagonal, each in one flat colour that means the same
      everywhere. Stops are evenly spaced, labels stay horizontal, and only the interchanges are emphasised.
  - name: Seed packet
    description: >-
      One specimen is painted larger than life on the front, under its name in a single band. The back turns
      practical: a strip of months, a depth, a spacing. Desire and instruction each get a whole side.
  - name: Nautical chart
    description: >-
      Pale tints mark depth, and hundreds of small figures lie on them without crowding. One strong colour is kept for
      lights and hazards. A ruled border gives the scale, and the title sits in whatever space the coast leaves.
  - name: Field guide plate
    description: >-
      Related species face the same way at the same scale, so that only their differences stand out. Thin pointers
      touch the marks that tell them apart. The words wait on the facing page, in the same order.
  - name: Boxing poster
    description: >-
      Wood type fills the sheet from edge to edge, each line stretched or squeezed to the same width. Size is rank:
      the main names are huge and the undercard shrinks downwards. Two inks, with rules and stars between the bouts.
  - name: Flat-pack instructions
    description: >-
      A sequence without words. Each frame adds one part, drawn in a constant line from a constant angle, with a
      magnified bubble where hands go wrong. All parts are laid out and counted first.
  - name: Departure board
    description: >-
      Rows of equal characters on a dark ground, sorted by time. Columns never move, so change is the only decoration,
      and the eye goes to the one row that is turning over. Colour appears only for trouble.
  - name: Concert poster in the Swiss manner
    description: >-
      One geometric figure, repeated and growing, stands for the music and takes most of the sheet. The facts sit
      small in a single sans, flush left on a strict grid. The empty part is as deliberate as the full one.
  - name: Museum specimen drawer
    description: >-
      Many small things, pinned in ranks on a plain ground, each above a tiny label of the same form. The abundance is
      the picture. A gap or an outsize specimen becomes an event.
  - name: Architect's section
    description: >-
      A building is cut open and the cut is filled solid black, while all beyond it is drawn in fine line. Small
      people give the scale. Levels are marked up one margin, so that reading downwards is moving through the place.
  - name: Jazz record sleeve
    description: >-
      A tightly cropped photograph is printed in one colour and pushed into a part of the square. The title behaves
      like the music: repeated, staggered or tipped over. The players' names form one calm line.
  - name: Sewing pattern
    description: >-
      Outlines for many sizes nest on one thin sheet, each with its own kind of dash. Notches, arrows and fold marks
      make a small language that is explained once. Labels turn to follow their pieces.
  - name: Paint chart
    description: >-
      Colour is the content, in equal chips that step from light to dark, with narrow gutters. Names are small and
      evocative, and always in the same corner. Nothing else on the sheet has any hue.
  - name: Railway travel poster
    description: >-
      A landscape is reduced to six or seven flat colours with no outlines, and shadows are shapes of their own. The
      view fills nearly everything. The destination stands beneath it in spaced capitals, with one line on how to get
      there.
  - name: Pocket calculator
    description: >-
      Keys sit on an exact grid, grouped by muted colour according to what they do. One key is bright, and it is the
      one that gives the answer. The display has room around it, and every marking is as small as it can be.
  - name: Illuminated manuscript
    description: >-
      A dense, even block of text stands inside margins almost as large as itself. One enormous initial opens each
      part and holds a scene. Red marks the structure, and small drawings in the margin comment on the words.
  - name: Weather map
    description: >-
      Smooth contours crowd together where something is happening and spread where all is calm. A few bold symbols
      ride on a muted base. The same frame is repeated for successive hours, so that movement can be read from stills.
  - name: Fruit crate label
    description: >-
      A saturated scene, a huge piece of fruit, and a brand name that arches across both with a deep shadow.
      Everything is made to be known from across a warehouse. Origin and weight run along a dark band at the foot.
  - name: Comic page
    description: >-
      The size of a panel is the length of a moment. A run of small frames quickens, and one that breaks its border
      stops the reader. Words sit inside the pictures in reading order, and the last frame makes you turn over.
  - name: Pharmacy carton
    description: >-
      Mostly white, with one band of colour that codes the strength. The name and the dose are the only large things.
      Everything else is in one size of one sans, placed where a hurried hand will look.
  - name: Theatre seating plan
    description: >-
      Hundreds of identical marks curve around one blank shape, the stage. Tint shows price, and absence shows what is
      taken. The picture of the place is also the means of choosing.
  - name: Geological column
    description: >-
      Time is stacked as bands whose thickness is true to their length, each with its own hatching and earthy colour.
      Names run up one side and finds up the other. The recent past is a sliver at the top.
  - name: Photocopied fanzine
    description: >-
      Black toner on one loud paper. Typewritten strips and cut-out photographs are pasted at slight angles, with
      their edges showing. Scale jumps without warning, and handwriting corrects the print.
  - name: Mixing desk
    description: >-
      One narrow strip of controls is repeated many times, so that learning one teaches all. Colour runs across the
      strips by function. The positions of the faders draw the present state as a skyline, above names written on
      tape.
  - name: Woodblock landscape
    description: >-
      A near object is cropped hard by the frame, and the subject is seen small beyond it. Flat colour fades in a band
      at the horizon. The title stands in a narrow upright panel in one corner.
  - name: Hardware catalogue
    description: >-
      Each item is a precise grey drawing above a table of its sizes. Hairlines and bold figures do all the
      organising, and there is no selling. Density itself promises that the right part is here.
  - name: Board game
    description: >-
      One winding path crosses the whole surface, from an obvious start to a celebrated end. Ordinary squares keep a
      beat, and special ones swell into little scenes. The rules are printed where they apply.
  - name: Banknote
    description: >-
      Fine, interlacing lines build up tone in two or three close hues. One portrait and one numeral are large enough
      to recognise at a glance, and every closer look finds another layer. A clear window gives the eye a rest.
  - name: Picture-statistics chart
    description: >-
      Quantity is shown by repeating one small, flat figure, never by enlarging it. Rows start from a common edge, and
      each colour has one meaning. The title states the question, and the shape of the rows answers it.
  - name: Strip-woven cloth
    description: >-
      Narrow bands are sewn side by side, their blocks of pattern offset to make a larger beat. A few intense colours
      return in changing order. The rule is strict enough that each departure from it reads as a remark.
  - name: Star atlas
    description: >-
      Points of graded size lie on a deep ground, under a faint curved grid. Thin lines join a few into figures, and
      names follow the curves. Brightness is the only hierarchy, and most of the sheet is dark.
  - name: Letterpress book of poems
    description: >-
      A few short lines sit high on a thick, bare page. One typeface in one size does everything, by indent and
      interval. A single small ornament in a second ink marks where a sequence ends.
  - name: Trail signpost
    description: >-
      Each arm points the true way and gives a name and a walking time, nearest first. One unnatural colour makes it
      visible against any landscape. Between posts, a small painted blaze says only that you are still right.
  - name: Cut-paper film titles
    description: >-
      Rough-edged shapes in black and one hot colour slide in and lock into an emblem of the story. The lettering is
      cut by the same hand. Each card holds a single thought, and the timing supplies the wit.
  - name: Ledger
    description: >-
      Faint ruled columns wait to be filled, with a red line before the sums. Entries are brief and aligned, and a
      double rule closes each account. Stamps and initials at the edge show who has checked what.
  - name: Cutaway in a children's encyclopaedia
    description: >-
      One huge machine spans the spread with its side peeled away. Dozens of tiny people use it, each doing something
      worth finding. Captions ring the picture on thin leaders, and can be read in any order.
