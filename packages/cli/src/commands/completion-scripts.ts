// Each script hands the words up to the cursor to `shepherd __complete`, and never evaluates what comes back.

/** The only line of a reply that leaves the completion of file names to the shell. */
export const FILES = ":files";

const bash = `_shepherd() {
  local line=\${COMP_LINE:0:COMP_POINT} words word kept value rest
  read -ra words <<<"$line"
  [[ $line == *[[:space:]] ]] && words+=("")
  word=\${words[\${#words[@]}-1]}
  # Readline replaces only what follows the last ":" or "=".
  kept=\${word%"$2"}
  COMPREPLY=()
  while IFS=$'\\t' read -r value rest; do
    if [[ $value == ${FILES} ]]; then
      compopt -o filenames 2>/dev/null
      while IFS= read -r value; do COMPREPLY+=("$value"); done < <(compgen -f -- "$2")
    else
      printf -v value %q "\${value#"$kept"}"
      COMPREPLY+=("$value")
    fi
  done < <(command shepherd __complete -- "\${words[@]:1}" 2>/dev/null)
}
complete -F _shepherd shepherd`;

const zsh = `#compdef shepherd
_shepherd() {
  local line
  local -a candidates
  for line in \${(f)"$(command shepherd __complete -- "\${(@Q)words[2,CURRENT]}" 2>/dev/null)"}; do
    [[ $line == ${FILES} ]] && { _files; return }
    candidates+=("\${\${line%%$'\\t'*}//:/\\\\:}:\${line#*$'\\t'}")
  done
  _describe shepherd candidates
}
if [[ $funcstack[1] == _shepherd ]]; then _shepherd "$@"; else compdef _shepherd shepherd; fi`;

const fish = `function __shepherd_complete
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    set -l candidates (command shepherd __complete -- $words[2..] "$word" 2>/dev/null)
    if test "$candidates" = ${FILES}
        __fish_complete_path "$word"
    else
        string join \\n -- $candidates
    end
end
complete -c shepherd -f -a '(__shepherd_complete)'`;

export const SCRIPTS: Record<string, string> = { bash, zsh, fish };
