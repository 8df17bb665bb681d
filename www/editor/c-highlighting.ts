// Colours and indentation for C and C++, by CodeMirror's own mode for them.

import { HighlightStyle, LanguageSupport, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { cpp } from "@codemirror/legacy-modes/mode/clike";
import { tags } from "@lezer/highlight";

export const codeStyle = HighlightStyle.define([
  { tag: tags.keyword, class: "token-keyword" },
  { tag: tags.typeName, class: "token-label" },
  { tag: [tags.number, tags.string, tags.atom], class: "token-constant" },
  { tag: tags.definition(tags.variableName), class: "token-global" },
  { tag: tags.meta, class: "token-metadata" },
  { tag: tags.comment, class: "token-comment" },
]);

export const cLanguage = new LanguageSupport(StreamLanguage.define(cpp), syntaxHighlighting(codeStyle));
