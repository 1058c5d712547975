// The search box of a plain rules page. `find` is rules_kernel/lookup.py's, on the same index.

function searcher(index) {
  const weights = new Map(index.weights);
  const [filler, unsettled] = [index.filler, index.unsettled].map((words) => new Set(words));
  const alike = { "ي": "ی", "ك": "ک", "آ": "ا", "أ": "ا", "ۀ": "ه" };

  function wordsOf(text) {
    const plain = text
      .toLowerCase()
      .replace(/[٠-٩۰-۹]/g, (digit) => digit.charCodeAt(0) % 16)
      .replace(/\d{1,18}/g, (number) => BigInt(number))
      .replace(/[يكآأۀ\u064b-\u0654]/g, (letter) => alike[letter] ?? "");
    return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
  }

  // The word itself comes first.
  function stemsOf(word) {
    const endings = index.endings.filter((ending) => word.endsWith(ending));
    const stems = endings.map((ending) => word.slice(0, -ending.length));
    return [word, ...stems.filter((stem) => stem.length >= index.shortestStem)];
  }

  function hitsOf(stems) {
    const hits = new Map();
    for (const [rule, weight] of stems.flatMap((stem) => weights.get(stem) ?? [])) {
      hits.set(rule, Math.max(weight, hits.get(rule) ?? 0));
    }
    return hits;
  }

  const isSubject = (term) => Math.max(0, ...hitsOf(term).values()) >= index.inKeywords;
  const slipsOf = (word) => [word, ...[...word].map((_, n) => word.slice(0, n) + word.slice(n + 1))];

  function guessesAt([word]) {
    const known = [...weights.keys()].filter((stem) => stem[0] === word[0] && !stem.includes(" "));
    const begun = known.filter((stem) => stem.startsWith(word));
    if (begun.length || word.length < index.shortestGuessed) return begun;
    const longer = known.filter((stem) => stem.length >= word.length);
    const slips = new Set(longer.length ? slipsOf(word) : []);
    return longer.filter((stem) => slipsOf(stem).some((slip) => slips.has(slip)));
  }

  return function find(question) {
    const typed = wordsOf(question), said = typed.filter((word) => !filler.has(word));
    const isObliging = index.obliging.some((phrase) => ` ${typed.join(" ")} `.includes(phrase));
    if (!said.length && isObliging) said.push(index.obliged);
    const words = said.slice(0, index.mostWords).map(stemsOf);
    if (!words.length) return { rules: index.ids, answers: typed.length < index.fewestAsking, isUnasked: true };
    const pairs = words.slice(1).map((two, n) => words[n].flatMap((a) => two.map((b) => `${a} ${b}`)));
    const isUnsettled =
      [...words, ...pairs].flat().some((stem) => unsettled.has(stem)) && !pairs.some(isSubject);
    const zeros = () => Object.fromEntries(index.ids.map((rule) => [rule, 0]));
    const [scores, matched] = [zeros(), zeros()];
    let asked = 0;
    for (const term of words) {
      const hits = hitsOf(hitsOf(term).size ? term : guessesAt(term));
      asked += hits.size ? 1 : index.strange;
      for (const [rule, weight] of hits) {
        scores[rule] += (1 + weight) / Math.sqrt(hits.size);
        matched[rule] += 1;
      }
    }
    for (const term of pairs) for (const [rule, weight] of hitsOf(term)) scores[rule] += weight;
    const rounded = (rule) => Math.round(scores[rule] * 1e6);
    const rules = index.ids.filter(rounded).sort((a, b) => rounded(b) - rounded(a));
    const isCovered =
      Math.max(...Object.values(matched)) >= Math.min(index.enough * asked, index.plenty);
    return { rules, answers: isCovered && !isUnsettled, isUnasked: false };
  };
}

// A copy of a rule's words, under a link to the rule and its example.
function answer(rule, isOpen) {
  const section = document.getElementById(rule.split(".")[1]);
  const card = document.getElementById("answer").content.firstElementChild.cloneNode(true);
  card.open = isOpen;
  card.querySelector("summary").textContent = section.querySelector("h2").textContent;
  const link = card.querySelector("a");
  link.href = `#${section.id}`;
  link.hidden = !section.querySelector("figure");
  const words = section.querySelectorAll(":scope > ul, :scope > details");
  link.before(...[...words].map((part) => part.cloneNode(true)));
  return card;
}

function offerSearch(index) {
  const find = searcher(index);
  const part = (id) => document.getElementById(id);
  function search() {
    const found = find(part("question").value);
    const offered = found.isUnasked ? [] : found.rules.slice(0, index.mostOffered);
    part("doubt").hidden = found.answers;
    part("nearest").hidden = !offered.length;
    part("answers").replaceChildren(...offered.map((rule) => answer(rule, found.answers)));
  }
  part("question").addEventListener("input", search);
  addEventListener("pageshow", search); // the browser may have put the last question back
  part("search").hidden = false;
}
