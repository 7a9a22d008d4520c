"""The manual page and completion, as mandoc and each shell see them, agree with --help."""

import re
import shutil
import unittest

from harness import Case, posix_only, run
from toolchain import tool

COMMANDS = re.findall(r"^  ([a-z]+(?: [a-z]+)?)  ", run("--help").stdout, re.M)
OPTIONS = {name: set(re.findall(r"^  (?:-\w, )?(--[a-z-]+)", run(*name.split(), "--help").stdout, re.M))
           for name in COMMANDS}

# Each script prints one line of candidates for each of its arguments, which are half-typed command lines.
ASK_BASH = """
    source ./script
    for line; do
        read -ra COMP_WORDS <<<"${line}_"
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        COMP_WORDS[COMP_CWORD]=${COMP_WORDS[COMP_CWORD]%_}
        _cvarc
        echo "${COMPREPLY[*]}"
    done
"""
ASK_FISH = """
    source ./script
    for line in $argv
        echo (complete -C $line | string split -f1 \\t)
    end
"""
# zsh completes only in its line editor, so this types into a second shell and records what is offered to it.
ASK_ZSH = """
    zmodload zsh/zpty
    mkdir functions && cp script functions/_cvarc
    zpty shell zsh -f -i
    zpty -w shell 'fpath=($PWD/functions $fpath); source ./setup'
    zpty -r shell seen '*READY*'
    for line; do
        zpty -w -n shell "$line"$'\\t'
        zpty -r shell seen '*DONE*'
    done
    zpty -d shell
    cat offered
"""
ASK_POWERSHELL = """
    Get-Content script | Out-String | Invoke-Expression
    foreach ($line in $args) { (TabExpansion2 $line $line.Length).CompletionMatches.CompletionText -join ' ' }
"""
ZSH_SETUP = """
    bindkey -e
    autoload -U compinit && compinit -u -D
    compadd() {
        local -a hits
        (( ${@[(I)-[OAD]]} )) || builtin compadd -O hits "$@"
        print -n -- "$hits " >>offered
        builtin compadd "$@"
    }
    be_quiet() { compstate[insert]= compstate[list]= }
    ask() { comppostfuncs=(be_quiet); zle complete-word; BUFFER=; print >>offered; print DONE }
    zle -N ask && bindkey '^I' ask
    print READY
"""


@posix_only
class Manual(Case):
    def test_is_valid_and_has_every_command_with_its_options(self):
        tree = self.tree({"cvarc.1": run("man").stdout})
        # The page has no date, so that it is the same whenever it is built.
        complaints = tool("mandoc", "-T", "lint", "-W", "warning", "cvarc.1", cwd=tree.folder, fails=True)
        self.assertEqual([line for line in complaints.splitlines() if "missing date" not in line], [])
        page = re.sub(".\b", "", tool("mandoc", "-T", "ascii", "-O", "width=400", "cvarc.1", cwd=tree.folder))
        sections = re.split(r"^   cvarc ", page, flags=re.M)[1:]
        self.assertGreater(len(COMMANDS), 10)
        self.assertEqual(len(sections), len(COMMANDS))
        for name, section in zip(COMMANDS, sections):
            self.assertTrue(section.startswith(name), name)
            self.assertEqual(set(re.findall(r"^ {7}(?:-\w, )?(--[a-z-]+)", section, re.M)), OPTIONS[name] - {"--help"})


class Completion(Case):
    def check(self, shell, ask, *program):
        expected = {
            "cvarc ex": {"explain"},
            "cvarc list ": {"profiles", "groups", "levels", "platforms", "plugins", "textures"},
            "cvarc completion ": {"bash", "zsh", "fish", "powershell"},
            "cvarc bake Game --build ": {"development", "test", "shipping", "editor"},
            "cvarc list profiles --format t": {"text", "tsv"},
            **{f"cvarc {name} --": options for name, options in OPTIONS.items()},
        }
        tree = self.tree({"script": run("completion", shell).stdout, "ask": ask, "setup": ZSH_SETUP})
        said = tool("timeout", "120", *(program or [shell]), "ask", *expected, cwd=tree.folder,
                    env={"HOME": str(tree.folder), "TERM": "xterm"})
        self.assertEqual(dict(zip(expected, (set(line.split()) for line in said.splitlines()))), expected)

    @posix_only
    def test_bash(self):
        self.check("bash", ASK_BASH)

    @posix_only
    def test_fish(self):
        self.check("fish", ASK_FISH)

    @posix_only
    def test_zsh(self):
        self.check("zsh", ASK_ZSH)

    @unittest.skipUnless(shutil.which("pwsh"), "PowerShell is absent")
    @posix_only
    def test_powershell(self):
        offline = ["env", "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off"]
        self.check("powershell", ASK_POWERSHELL, *offline, "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "pwsh", "-File")

    def test_an_unknown_shell_is_refused(self):
        self.assertIn("did you mean 'bash'", run("completion", "bsah", status=2).stderr)
