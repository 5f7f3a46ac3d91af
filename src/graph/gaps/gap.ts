// A gap is something that an answer could not see, and that could change it. Every verdict lists its gaps in this form.

export type GapKind =
  /** A source file in a language that has no grammar, or that this analysis does not read. */
  | 'unsupported_language'
  /** A source file that was too large, minified or unreadable. */
  | 'skipped_file'
  /** A part of a file that the grammar could not read. */
  | 'syntax_error'
  /** A call, another use or an import of the name, whose target is unknown. */
  | 'unknown_target'
  /** The name in a template, a config file, a script, a notebook or a string. */
  | 'mention'
  /** A framework, an outside base class or the language itself may call the symbol. */
  | 'outside_caller'
  /** A reference that a change may have broken. */
  | 'doubtful_reference'
  /** Work that was left out or cut short, such as a package that was not looked up or a scan that ran out of time. */
  | 'not_checked';

export interface Gap {
  kind: GapKind;
  message: string;
  file?: string;
  line?: number;
  /** How many places or files it stands for, if more than one. `file` and `line` are then the first of them. */
  count?: number;
}

/** The `gaps` field of an answer, to be spread into it. With no gaps, the field is left out. */
export function gapsField(gaps: Gap[]): { gaps?: Gap[] } {
  return gaps.length > 0 ? { gaps } : {};
}
