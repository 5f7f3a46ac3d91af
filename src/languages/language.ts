// What a language supplies. Everything else about resolving names and types is shared.
import type { FactsBuilder } from '../syntax/facts-builder';
import type { LinkRules } from '../syntax/linking';
import type { Grammar, Parse } from '../syntax/parser';
import type { EmbeddedRegions, NodesOfRegion, Region } from '../syntax/regions';
import type { Span } from '../syntax/symbols';
import type { SyntaxNode } from '../syntax/tree';
import type { Conventions } from './conventions';
import type { Editing } from './editing';
import { type Platform } from './platform';
import type { Repair } from './repairs';
import type { Respellings } from './respellings';
import type { Roles } from './roles';
import type { Security } from './security-rules';
import type { Semantics } from './semantics';

/** One language. To add one, fill this in within a folder of its own, and list it in `registry.ts`. */
export interface Language {
  id: string;
  title: string;
  /** The file extensions, in lower case and with the dot. */
  extensions: readonly string[];
  /** The programs that a script in this language names in its shebang, without their versions. */
  interpreters?: readonly string[];
  /** The files that are in this language only if their text says so. A claim wins over an extension. */
  claims?: ContentClaim;
  /** Whether its files are mostly text for readers, whose lines do not count as a program's. */
  isProse?: boolean;
  /** How much is resolved. `partial` is only what scopes and declared types settle, and `none` is for plain text. */
  resolution: 'full' | 'partial' | 'none';
  /** Tells users what works and what does not. */
  notes: string;
  /** A plain-text language has neither this field nor any of those below. */
  platform?: Platform;
  /**
   * The extensions under which to try parsing a snippet that comes without a file name. If several languages parse it
   * equally well, the one with the lowest rank is chosen.
   */
  snippets?: { extensions: readonly string[]; rank: number };
  /** Whether settings refer to code in this language by dotted paths, such as `shop.views.index`. */
  hasDottedPaths?: boolean;
  syntax?: Syntax;
  semantics?: Semantics;
  conventions?: Conventions;
  /** Without it, the security scan does not follow untrusted data through this language. */
  security?: Security;
  editing?: Editing;
}

export interface ContentClaim {
  /** Matches the paths that are worth opening. Each is read once when it changes, even if it is no source code. */
  paths: RegExp;
  /** How many bytes from the start of the file `matches` needs. */
  bytes: number;
  /** It is given the whole text, or only those first bytes. */
  matches(text: string, path: string): boolean;
}

/** How a language's files are parsed, and how their facts are extracted. */
export interface Syntax extends LinkRules {
  /**
   * Chooses the grammar, and the text to give it. That text must keep the file's length, so that offsets stay valid. A
   * file that is only in part code gives its regions instead.
   */
  prepare(path: string, text: string): { grammar: Grammar; text: string } | PreparedRegions;
  /** Ways to get around the grammar's gaps. They are tried in order after a parse with errors. */
  repairs?: readonly Repair[];
  /** Finds the code in the strings of a file that is parsed whole. `extract` sees it as nodes inside those strings. */
  embeddedIn?(root: SyntaxNode): EmbeddedRegions[];
  /**
   * Records the facts of a file that is parsed whole. `parse` parses further text with the same grammar, such as the
   * arguments of a macro.
   */
  extract?(root: SyntaxNode, facts: FactsBuilder, path: string, parse: Parse): void;
  /** Maps the grammar's node types to the roles that all languages share. */
  roles: Roles;
}

/** A file whose code lies in regions, such as a component. `syntax/regions.ts` explains how they are parsed. */
export interface PreparedRegions {
  grammar: Grammar;
  regions: readonly Region[];
  /** What could not be read of the text around the regions. */
  errors: readonly Span[];
  respellings?: Respellings;
  /** The size of the file in lines, where its own would mislead, as a notebook's does by its outputs. */
  lineCount?: number;
  /** Records the file's facts. */
  extract(facts: FactsBuilder, nodesOf: NodesOfRegion): void;
}
