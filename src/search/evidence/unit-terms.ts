// Turns a unit's contents into terms: it records their postings, and lists the terms by where they occur.
import { splitName } from '../compounds';
import { Field } from '../fields';
import { dropImplied } from '../vocabulary/behaviours';
import { MARK, compound, nameTerm } from '../words';
import { splitDoc } from './docs';
import type { Lexicon, InternedName, InternedTerm } from './lexicon';
import { behavioursOfPattern } from './literals';
import type { UnitContents } from './unit-contents';

/** Only this many characters of a string are indexed. The rest is taken to be data. */
const LONGEST_STRING = 400;
/** Only a phrase's first pairs of adjacent words are indexed. They are enough to recognise a message. */
const MOST_PAIRS = 12;

/** No list has a term twice. */
export class UnitTerms {
  readonly name: InternedTerm[] = [];
  readonly summary: InternedTerm[] = [];
  readonly comments: InternedTerm[] = [];
  /** The terms of the docs after the summary, except those that the comments already have. */
  readonly details: InternedTerm[] = [];
  readonly locals: InternedTerm[] = [];
  readonly code: InternedTerm[] = [];
  readonly strings: InternedTerm[] = [];
  readonly summaryText: string;

  /** Also adds to the unit's behaviours those that depend on knowing all the names that it declares. */
  constructor(
    readonly contents: UnitContents,
    private readonly unit: number,
    private readonly lexicon: Lexicon,
  ) {
    const { summary, rest } = splitDoc(contents.doc);
    this.summaryText = summary;
    if (contents.name) this.addName(contents.name);
    this.addPhrase(lexicon.termsOf(summary), Field.Summary, this.summary);
    for (const { text } of contents.comments) this.add(lexicon.termsOf(text), Field.Prose, this.comments);
    this.add(lexicon.termsOf(rest), Field.Prose, this.details);
    this.addCode();
    for (const literal of contents.strings) {
      const text = literal.slice(0, LONGEST_STRING).replace(/\\[a-z]/gi, ' ');
      this.addPhrase(lexicon.termsOf(text), Field.String, this.strings);
    }
    this.addBehaviours();
    for (const name of contents.reExports) lexicon.term(MARK.reExport + nameTerm(name)).addOccurrence(unit, Field.Code);
  }

  /** The words of the body, with its variables' names. */
  bodyWords(): Set<string> {
    return new Set([...this.locals, ...this.code, ...this.strings].map(({ text }) => text));
  }

  private addName(name: string): void {
    const { lexicon } = this;
    const { terms, wholes } = splitName(name);
    this.addPhrase(
      terms.map((each) => lexicon.term(each)),
      Field.Name,
      this.name,
    );
    for (const each of [nameTerm(name), ...wholes]) lexicon.term(each).addOccurrence(this.unit, Field.Name);
  }

  private addCode(): void {
    const { name: own, variables, callees, members, passiveNames, locals } = this.contents;
    const foreign: InternedName[] = [];
    for (const names of [variables, callees]) {
      for (const name of names) {
        if (locals.has(name)) this.add(name.terms, Field.Local, this.locals);
        else if (name.text !== own) foreign.push(name);
      }
    }
    for (const names of [foreign, members, passiveNames])
      for (const { terms } of names) this.add(terms, Field.Code, this.code);
  }

  private addBehaviours(): void {
    const { behaviours, variables, members, locals, strings } = this.contents;
    for (const name of variables) {
      if (name.behaviours.length > 0 && !locals.has(name)) for (const each of name.behaviours) behaviours.add(each);
    }
    for (const name of members) for (const each of name.behavioursAsMember) behaviours.add(each);
    if (behaviours.has('regex')) for (const each of strings.flatMap(behavioursOfPattern)) behaviours.add(each);
    dropImplied(behaviours);
    for (const each of behaviours) this.lexicon.term(MARK.behaviour + each).addOccurrence(this.unit, Field.Behaviour);
  }

  /** Adds the terms, and also each pair of adjacent ones. */
  private addPhrase(terms: readonly InternedTerm[], field: Field, list: InternedTerm[]): void {
    this.add(terms, field, list);
    for (let at = 1; at < terms.length && at <= MOST_PAIRS; at++) {
      this.lexicon.term(MARK.pair + compound(terms[at - 1]!.text, terms[at]!.text)).addOccurrence(this.unit, field);
    }
  }

  private add(terms: readonly InternedTerm[], field: Field, list: InternedTerm[]): void {
    for (const term of terms) if (term.addOccurrence(this.unit, field)) list.push(term);
  }
}
