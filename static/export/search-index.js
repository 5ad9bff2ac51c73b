// Loads the parts of the search index that a query needs, and looks words up in them with
// MiniSearch. web/export/searchindex describes the files and the signs that terms start with.

// A short prefix may begin the terms of many files. The first ones have the nearest words.
const maxShardsForPrefix = 3;
const maxCorrections = 3;

// once keeps what a function loads for each argument, unless that fails.
const once = (load) => {
  const kept = new Map();
  return (key) => {
    if (!kept.has(key)) {
      kept.set(key, load(key));
      kept.get(key).catch(() => kept.delete(key));
    }
    return kept.get(key);
  };
};

const indexFile = once(async (name) => (await fetchFile(new URL(`search/${name}.json`, exportRoot))).json());
const loadLibrary = once(() => new Promise((onload, onerror) => document.head.append(element("script", { src: libraryURL, onload, onerror }))));
const loadManifest = async () => (await Promise.all([indexFile("index"), loadLibrary()]))[0];

// Terms are split and folded already, in the index and in the query.
const engineOptions = { fields: ["term"], tokenize: (term) => [term], processTerm: (term) => term };
// A term's frequency carries its weight. With these, a score is that weight times the term's rarity.
const bm25 = { k: 1e6, b: 0, d: 0 };

// postingsOf unpacks a term's numbers into a weight and a place for each item.
const postingsOf = (numbers) => {
  const [weights, places] = [{}, {}];
  for (let at = 0, item = 0; at < numbers.length; at += 3) {
    item += numbers[at];
    [weights[item], places[item]] = [numbers[at + 1], numbers[at + 2]];
  }
  return { weights, places };
};

// loadShard makes a small engine of one file of terms. Rarity is counted against all items, so scores compare across files.
const loadShard = once(async (number) => {
  const [{ items }, file] = await Promise.all([loadManifest(), indexFile(`terms/${number}`)]);
  const terms = new Map(Object.entries(file).map(([term, numbers]) => [term, postingsOf(numbers)]));
  const ids = [...new Set([...terms.values()].flatMap(({ weights }) => Object.keys(weights)))];
  const saved = {
    serializationVersion: 2,
    documentCount: items,
    nextId: items,
    fieldIds: { term: 0 },
    averageFieldLength: [1],
    documentIds: Object.fromEntries(ids.map((id) => [id, Number(id)])),
    fieldLength: Object.fromEntries(ids.map((id) => [id, [1]])),
    storedFields: {},
    index: [...terms].map(([term, { weights }]) => [term, { 0: weights }]),
  };
  return { terms, engine: MiniSearch.loadJS(saved, engineOptions) };
});

// lookUp returns the best match of each item among the terms that start with a prefix. FitOf
// says how much a term counts, and 0 leaves it out. Without it, only the prefix itself matches.
const lookUp = async (prefix, fitOf, maxShards = maxShardsForPrefix) => {
  const { shards } = await loadManifest();
  const first = shards.findLastIndex((start) => start <= prefix);
  const numbers = first < 0 ? [] : [first];
  while (fitOf && numbers.length < maxShards && shards[first + numbers.length]?.startsWith(prefix)) numbers.push(first + numbers.length);
  const matches = new Map();
  for (const { terms, engine } of await Promise.all(numbers.map(loadShard))) {
    const found = new Set(engine.search(prefix, { prefix: Boolean(fitOf) }).flatMap((result) => result.terms));
    for (const term of found) {
      const fit = fitOf ? fitOf(term) : 1;
      const { weights, places } = terms.get(term);
      for (const { id, score } of fit ? engine.search(term, { bm25 }) : []) {
        if (score * fit > (matches.get(id)?.score ?? 0)) matches.set(id, { score: score * fit, term, weight: weights[id], place: places[id] });
      }
    }
  }
  return matches;
};

const loadVocabulary = once(async (number) => {
  const engine = new MiniSearch(engineOptions);
  engine.addAll((await indexFile(`words/${number}`)).map((term) => ({ id: term, term })));
  return engine;
});

// nearestWords returns the words that a typo may be meant for. They have its first letter.
const nearestWords = async (word) => {
  const number = (await loadManifest()).initials.indexOf([...word][0]);
  if (number < 0 || word.length < 4 || /\d/.test(word)) return [];
  const vocabulary = await loadVocabulary(number);
  const within = (edits) => vocabulary.search(word, { fuzzy: edits }).map(({ id }) => id);
  // The library counts two letters that have changed places as two edits.
  const swaps = [...word.slice(2)].map((_, i) => word.slice(0, i + 1) + word[i + 2] + word[i + 1] + word.slice(i + 3));
  const near = [...swaps.filter((swap) => vocabulary.has(swap)), ...within(1)];
  return (near.length || word.length < 8 ? near : within(2)).slice(0, maxCorrections);
};

// loadHit returns what a hit shows of an item at one of its places.
const loadHit = async (item, place) => {
  const { placesPerFile } = await loadManifest();
  const { places, link, ...hit } = await indexFile(`items/${item}-${Math.floor(place / placesPerFile)}`);
  const [where, anchor, snippet] = places[place % placesPerFile];
  return { ...hit, where, snippet, url: new URL(link + (anchor && `#${anchor}`), exportRoot).href };
};
