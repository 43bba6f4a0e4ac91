// The variants of a $hand that put in or take out one of some $words, and if asked all $omissions.
// Their ids are found first, as in `testimonies`.
MATCH (k:Testimony)
WHERE k.stop > $start AND k.start < $stop AND (($omissions AND k.text = '') OR k.text =~ $words OR k.replaces =~ $words)
WITH k.id AS id
MATCH (t:Testimony {id: id}) WHERE t.hand IN ['both', $hand] AND t.kind <> 'verse-order'
RETURN t.start, t.stop, t.text, t.kind, t.witnesses
