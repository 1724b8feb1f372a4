-- Text arrives already folded, and the columns only keep trigrams from running into each other.
CREATE VIRTUAL TABLE `trigrams` USING fts5(
  `text`, `short`, `role`, `log`,
  tokenize = 'trigram case_sensitive 1', detail = none, content = '', contentless_delete = 1
);
