// What `cvarc check` finds, over all platforms of the report.

const FINDINGS_AT_A_TIME = 200;

/** @param {Finding} finding */
function findingCard(finding) {
    const { texts } = report;
    const touched = [texts[finding.platforms], texts[finding.profiles]].filter(Boolean).join(" · ");
    return make(
        "article",
        { class: `card ${finding.severity}` },
        make(
            "div",
            { class: "line" },
            make("span", { class: "severity" }, finding.severity),
            make("span", { class: "place" }, ...breakablePath(finding.place)),
            make("span", { class: "muted" }, finding.code),
        ),
        make("p", { class: "message" }, finding.message),
        finding.source ? make("pre", {}, finding.source) : null,
        finding.other ? make("p", { class: "place" }, texts[finding.other]) : null,
        finding.cure ? make("p", { class: "cure" }, make("b", {}, "Cure: "), texts[finding.cure]) : null,
        touched ? make("p", { class: "muted" }, touched) : null,
    );
}

/** @param {Finding[]} findings */
function appendFindings(findings) {
    const rest = findings.slice(FINDINGS_AT_A_TIME);
    byId("findings").append(...findings.slice(0, FINDINGS_AT_A_TIME).map(findingCard));
    if (rest.length === 0) return;
    const more = make("button", { class: "plain" }, `Show more (${rest.length} left)`);
    more.addEventListener("click", () => {
        more.remove();
        appendFindings(rest);
        byId("findings").focus();
    });
    byId("findings").append(more);
}

/** @param {Finding["severity"]} severity */
function countFindings(severity) {
    return report.findings.filter((finding) => finding.severity === severity).length;
}

/** Returns the tally. */
function drawFindings() {
    const matches = matcher(choices.search);
    const found = report.findings.filter(
        ({ severity, code, message, place, source, platforms }) =>
            (severity !== "note" || choices.notes) &&
            matches([severity, code, message, place, source, report.texts[platforms]].join(" ")),
    );
    const empty = make("p", { class: "empty" }, choices.search ? "Nothing matches." : "No errors and no warnings.");
    fill(byId("findings"), found.length > 0 ? [] : [empty]);
    appendFindings(found);
    const parts = /** @type {const} */ (["error", "warning", "note"]).map((kind) => counted(countFindings(kind), kind));
    if (report.waived > 0) parts.push(`${report.waived} waived`);
    if (report.inEngine > 0) parts.push(`${report.inEngine} in the engine's files not shown`);
    return parts.join(", ");
}

/** The count on the tab, and a banner where a finding limits how far the values can be trusted. */
function announceFindings() {
    const count = countFindings("error") + countFindings("warning");
    byId("finding-count").textContent = count > 0 ? String(count) : "";
    const caveats = report.findings.filter((finding) => finding.isCaveat);
    if (caveats.length === 0) return;
    const more = caveats.length > 1 ? ` (and ${caveats.length - 1} more)` : "";
    byId("caveat").textContent = `Some values may be incomplete: ${caveats[0].message}${more}`;
    byId("caveat").hidden = false;
    const codes = [...new Set(caveats.map((finding) => finding.code))];
    clickable(byId("caveat"), () => choose({ view: "findings", search: codes.join(", "), notes: "on" }));
}
