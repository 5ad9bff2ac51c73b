// Answers a query in the browser, in the form that /api/v1/search has on a server.
const maxQueryLength = 500;
const maxQueryWords = 12;
const filterPattern = /(?<=^|\s)(-?)(kind|status|owner|domain|service|format|tag|field):("[^"]*"?|\S+)/gi;
// What a term counts for, by how it differs from the word that was typed.
const fits = { sameWord: 1, otherForm: 0.8, typo: 0.6, longerWord: 0.5 };
// What an item gains for having two neighbouring words as one identifier, as a share of that identifier's score.
const joinedBoost = 0.4;
// A whole name or alias outranks any sum of words.
const tierScore = 1e6;

// fold does what words.Fold does.
const plainLetters = { ß: "ss", æ: "ae", œ: "oe", ø: "o", đ: "d", ð: "d", ł: "l", ı: "i", þ: "th", ς: "σ" };
const fold = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ßæœøđðłıþς]/g, (letter) => plainLetters[letter])
    .normalize("NFC");
const keyOf = (text) => fold(text).replace(/[^\p{L}\p{N}\p{M}]/gu, "") || text;

// termsOf splits as words.Splitter does: a script without spaces into characters, and a number from a word.
const termsOf = (text) =>
  splitWords(text).flatMap((word) =>
    fold(word)
      .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]\p{M}*/gu, " $& ")
      .replace(/^(\D{3,})(\d+)$/, "$1 $2")
      .split(" ")
      .filter(Boolean),
  );

// stemOf drops an English ending, so that the regular forms of a word have the same.
const stemOf = (word) => word.replace(/(?<=.{3})(ations?|ions?|ments?|ings?|ie[sd]|e[sd]?|y|(?<!s)s)$/, "").replace(/(?<=..)([a-z])\1$/, "$1");

// matchWord returns the items that have a word in some form, or else the words nearest to it.
const matchWord = async (word, corrections) => {
  if (word.length < 3) {
    const [whole, inNames] = await Promise.all([lookUp(word), lookUp(`^${word}`, () => fits.longerWord)]);
    return bestOf([whole, inNames]);
  }
  const stem = stemOf(word);
  const fitOf = (term) => {
    if (term === word) return fits.sameWord;
    if (stemOf(term) === stem) return fits.otherForm;
    return term.startsWith(word) ? fits.longerWord : 0;
  };
  const forms = bestOf(await Promise.all([lookUp(stem, fitOf), lookUp(word)]));
  if (forms.size) return forms;
  const joined = await lookUp(`+${word}`, (term) => (term === `+${word}` ? fits.sameWord : fits.longerWord));
  if (joined.size) return joined;
  const nearest = await nearestWords(word);
  if (nearest.length) corrections.push({ typed: word, used: nearest[0] });
  return bestOf(await Promise.all(nearest.map((near) => lookUp(near, (term) => (term === near ? fits.typo : 0), 1))));
};

const bestOf = (lists) => new Map(lists.flatMap((list) => [...list]).sort(([, a], [, b]) => a.score - b.score));

// matchFilters returns a test of items, and the matches of the first filter that every hit must pass, if there is one.
const matchFilters = async (text) => {
  const [wanted, unwanted] = [new Map(), []];
  for (const [, minus, written, value] of text.matchAll(filterPattern)) {
    const name = written.toLowerCase();
    const term = `:${name}:${keyOf(value)}`;
    const matches = await (name === "field" ? lookUp(term) : lookUp(term, () => 1, Infinity));
    // Two filters of one name are alternatives, but a hit must have every field.
    const group = name === "field" ? term : name;
    if (minus) unwanted.push(matches);
    else wanted.set(group, bestOf([wanted.get(group) ?? [], matches]));
  }
  const passes = (item) => [...wanted.values()].every((list) => list.has(item)) && !unwanted.some((list) => list.has(item));
  return { passes, first: [...wanted.values()][0] ?? (unwanted.length ? await lookUp(":kind:", () => 1, Infinity) : null) };
};

// scoreWords returns each item that has any of the words, with its score and how many of them it has.
const scoreWords = async (words, corrections) => {
  const pairs = words.slice(1).map((word, i) => `+${words[i]}${word}`);
  const [byWord, byPair] = await Promise.all([
    Promise.all(words.map((word) => matchWord(word, corrections))),
    // A long query is a sentence, in which neighbours are seldom one identifier.
    Promise.all(pairs.length <= 2 ? pairs.map((pair) => lookUp(pair)) : []),
  ]);
  const scored = new Map();
  const add = (item, { score, term, place }, words) => {
    const entry = scored.get(item) ?? { item, score: 0, words: 0, terms: [], places: new Map() };
    entry.places.set(place, (entry.places.get(place) ?? 0) + score);
    entry.terms.push(term.replace(/^[+^]/, ""));
    scored.set(item, Object.assign(entry, { score: entry.score + score, words: entry.words + words }));
  };
  for (const matches of byWord) matches.forEach((match, item) => add(item, match, 1));
  for (const matches of byPair) matches.forEach((match, item) => add(item, { ...match, score: match.score * joinedBoost }, 0));
  return scored;
};

const bestPlace = ({ places }) => [...places].reduce((best, each) => (each[1] > best[1] ? each : best))[0];

// rank returns all the items that answer a query, the best first.
const rank = async (query) => {
  const { stopWords } = await loadManifest();
  const text = query.replace(filterPattern, " ").trim();
  const typed = termsOf(text);
  const telling = typed.filter((word) => !stopWords.includes(word));
  const sentence = typed.length >= 5 || (typed.length >= 3 && telling.length < typed.length);
  const words = [...new Set(sentence && telling.length ? telling : typed)].slice(0, maxQueryWords);
  const corrections = [];
  const [filters, scored, named] = await Promise.all([matchFilters(query), scoreWords(words, corrections), text ? lookUp(`=${keyOf(text)}`) : []]);
  if (!text) filters.first?.forEach(({ place }, item) => scored.set(item, { item, score: 0, words: 0, terms: [], places: new Map([[place, 1]]) }));
  for (const entry of scored.values()) entry.score *= entry.words;
  named.forEach(({ weight, place }, item) => {
    const { score = 0, terms = [] } = scored.get(item) ?? {};
    scored.set(item, { item, score: score + weight * tierScore, words: words.length, terms, places: new Map([[place, 1]]) });
  });
  const some = [...scored.values()].filter(({ item }) => filters.passes(item)).sort((a, b) => b.score - a.score || a.item - b.item);
  const complete = some.filter((entry) => entry.words === words.length);
  const partial = !sentence && !complete.length;
  return { ranked: sentence || partial ? some : complete, partial, corrections: named.size ? [] : corrections };
};

// fragmentsOf splits a snippet at the words that matched.
const fragmentsOf = (snippet, terms) =>
  snippet.split(/(\p{Lu}?[\p{Ll}\p{M}]+|\p{Lu}+(?!\p{Ll})|\p{N}+|\p{Lo})/u).filter(Boolean).map((text) => ({ text, match: terms.includes(fold(text)) }));

// searchExport returns the hits that pick chooses, given their number, as a start and an end.
const searchExport = async (query, pick) => {
  const { ranked, partial, corrections } = await rank(query.slice(0, maxQueryLength));
  const { start, end } = pick(ranked.length);
  const hits = ranked.slice(start, end).map(async (entry) => {
    const hit = await loadHit(entry.item, bestPlace(entry));
    return { ...hit, fragments: fragmentsOf(hit.snippet, entry.terms) };
  });
  return { total: ranked.length, hits: await Promise.all(hits), partial, corrections };
};

// The palette asks this in place of the server.
window.searchWithoutServer = (query, limit) => searchExport(query, () => ({ start: 0, end: limit }));
