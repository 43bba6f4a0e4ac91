// The pages of an edition. `pdf.py` gives the content, as the phrases of `wording.py`.
#let edition = json(bytes(sys.inputs.edition))
#let (width, height) = (130mm, 193mm)
#let roman = ("Libertinus Serif", "New Computer Modern Math")
#let fonts = (hebrew: "Ezra SIL", syriac: "Noto Sans Syriac")
#let direction = if edition.direction == "rtl" { rtl } else { ltr }

#set document(title: edition.name, date: datetime.today())
#set page(width: width + 40mm, height: height + 47mm, margin: (x: 20mm, top: 25mm, bottom: 22mm), numbering: "i")
#set text(font: roman, size: 10pt, hyphenate: false, top-edge: 0.8em, bottom-edge: -0.2em)
#set par(justify: true, leading: 0.3em, spacing: 0.8em)
#show heading: set text(size: 11pt, weight: "regular")
#show heading: it => block(above: 1.8em, below: 0.9em, sticky: true, smallcaps(it.body))

// Direction marks keep a phrase that runs from right to left from drawing in the brackets and sigla beside it.
#let phrase((words, style)) = {
  if style in fonts { "\u{200e}" + text(font: (fonts.at(style), ..roman), "\u{202b}" + words + "\u{202c}") + "\u{200e}" }
  else if style == "term" { text(style: "italic", words) }
  else if style == "mark" { super(typographic: false, size: 0.72em, words) }
  else { words }
}
#let phrases(all) = all.map(phrase).join()

#align(center, block(above: 0pt, below: 2.5em, inset: (top: 12mm), text(size: 22pt, phrases(edition.title))))
#for (name, rows) in edition.front {
  heading(name)
  if rows.all(row => row.first() == ()) { for (_, said) in rows { par(phrases(said)) } } else {
    set text(size: 9pt)
    set par(justify: false)
    let widest = calc.max(..rows.map(((sign, _)) => sign.map(one => one.first().len()).sum(default: 0)))
    let cells = rows.map(((sign, said)) => (phrases(sign), phrases(said))).flatten()
    grid(columns: (calc.min(widest * 0.5em + 1em, 12em), 1fr), column-gutter: 0.6em, row-gutter: 0.45em, ..cells)
  }
}

#let verses = edition.verses.enumerate().map(((at, (chapter, number, words, notes))) => {
  let opens = at == 0 or edition.verses.at(at - 1).first() != chapter
  let label = if opens { str(chapter) + ":" + str(number) } else { str(number) }
  let figure = text(font: roman, size: 9pt, weight: "bold", baseline: if opens { 0pt } else { -3pt }, label)
  (
    place: str(chapter) + ":" + str(number),
    opens: opens,
    text: box(text(dir: ltr, figure)) + "\u{2060}" + if opens { "\u{a0}" } else { "\u{202f}" } + words + " ",
    notes: if notes != () { strong(label) + "\u{a0}" + notes.map(phrases).join("\u{a0}| ") },
  )
})
#let text-of(some) = block(width: width, {
  set text(font: (fonts.at(edition.script, default: roman.first()), ..roman), dir: direction)
  set text(size: if edition.script in fonts { 15pt } else { 12pt })
  set par(leading: if edition.script in fonts { 0.8em } else { 0.45em }, spacing: 1.4em)
  for verse in some { if verse.opens { parbreak() } + verse.text }
})
#let notes-of(some) = {
  let notes = some.map(verse => verse.notes).filter(own => own != none)
  if notes != () {
    set text(size: 8.5pt)
    set par(leading: 0.42em)
    block(width: width, above: 0pt, inset: (top: 7mm), {
      place(line(length: 30mm, stroke: 0.4pt), dy: -2.5mm)
      notes.join(" " + h(0.7em, weak: true))
    })
  }
}

// Typst cannot run footnotes in, so the pages are filled here: each takes as many whole verses as fit with their
// apparatus. The number is guessed from the length of the content on the page before, and then measured.
#set page(numbering: "1")
#counter(page).update(1)
#context {
  let sizes = edition.verses.map(((_, _, words, notes)) => words.len() / 4 + notes.map(own => own.len()).sum(default: 0))
  let (first, room) = (0, 900)
  while first < verses.len() {
    let fits(stop) = {
      let some = verses.slice(first, stop)
      measure(text-of(some)).height + measure(notes-of(some)).height <= height - 1pt
    }
    let stop = first + 1
    while stop < verses.len() and sizes.slice(first, stop + 1).sum() <= room { stop += 1 }
    if fits(stop) { while stop < verses.len() and fits(stop + 1) { stop += 1 } }
    else { while stop > first + 1 and not fits(stop) { stop -= 1 } }
    let some = verses.slice(first, stop)
    let span = (some.first().place, some.last().place).dedup().join("–")
    page(header: text(size: 9pt, phrases(edition.title) + h(1fr) + span), {
      set block(spacing: 0pt)
      text-of(some)
      if fits(stop) { v(1fr) }
      notes-of(some)
    })
    (first, room) = (stop, sizes.slice(first, stop).sum() * 1.05)
  }
}
