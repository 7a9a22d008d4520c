// What `cvarc check` finds over all platforms of the report: the list, and the view of one finding.

const FINDINGS_AT_FIRST = 50;
const SEVERITIES = /** @type {const} */ (["error", "warning", "note"]);

/** @param {Finding} finding */
function findingAddress(finding) {
    const kept = here.noun === "finding" ? { find: here.find, code: here.code, notes: here.notes } : {};
    return { ...addressOf("finding", finding.name), ...kept };
}

/** @param {Finding} finding */
function findingChip(finding) {
    return link(findingAddress(finding), { class: `chip ${finding.severity}`, title: finding.message }, finding.code);
}

/**
 * Searches all that a finding's card has, with the profiles that are folded away.
 * @param {string} query
 * @returns {(finding: Finding) => boolean}
 */
function findingMatcher(query) {
    const matches = matcher(query);
    return (finding) => {
        if (!query) return true;
        const { severity, code, place, source, owner } = finding;
        const facts = [severity, code, place, source, owner, ...finding.platforms].join(" ");
        return [finding, ...finding.wordings].some(({ message, otherPlace, cure, profiles }) =>
            matches([facts, message, otherPlace, cure, report.texts[profiles]].join(" ")),
        );
    };
}

/**
 * "on Android_Low, bucket Default: r.Fog is 1"
 * @param {Subject} subject
 */
function subjectLine(subject) {
    const { profile, cvar, bucket, platform, group, texture } = subject;
    if (!profile) return null;
    const toTab = (/** @type {string} */ view, /** @type {string} */ search, /** @type {string} */ text) => {
        const tab = link({ ...addressOf("profile", profile.name, subject), view, search }, {}, text);
        return make("p", { class: "where" }, `On ${platform.name}: `, tab);
    };
    if (group && cvar) return toTab("levels", cvar.name, `${cvar.name} in the levels of ${group.name}`);
    if (texture !== undefined) return toTab("textures", texture, `${texture || "the textures"} of ${profile.name}`);
    const named = cvar ? profileValueLink(cvar, profile, subject) : profileLink(profile, subject);
    const where = [`On ${platform.name}, profile `, named, `, bucket ${bucket}`];
    if (!cvar) return make("p", { class: "where" }, where);
    const winner = winnerOf(explanationOf(cvar, profile, bucket));
    const attributes = { class: "chip", "data-tag": winner?.setBy ?? null };
    const value = link(valueAddress(cvar, profile, subject), attributes, winner?.value ?? "not set");
    return make("p", { class: "where" }, where, ": ", cvarLink(cvar, subject), " is ", value);
}

/**
 * Each profile leads to the first of the finding's platforms that has it.
 * @param {Finding} finding
 * @param {Subject} subject
 */
function touchedProfiles(finding, subject) {
    const candidates = [subject.platform, ...platforms.filter((platform) => touchesPlatform(finding, platform))];
    const links = firstOf(touchedNames(finding), MOST_NAMES_SHOWN, (touched) => {
        const platform = candidates.find((candidate) => profileNamed(touched, candidate)) ?? subject.platform;
        const address = addressOf("profile", touched, { platform, bucket: subject.bucket });
        const explain = cvarNamed(subject.cvar?.name ?? "", platform)?.name ?? "";
        return link({ ...address, explain }, { class: "name" }, breakable(touched));
    });
    if (links.length === 0) return null;
    return make("p", { class: "heirs touched" }, "Profiles: ", make("span", { class: "names" }, links));
}

/**
 * Folded until they are asked for.
 * @param {Finding[]} others
 */
function linesOfSameCause(others) {
    if (others.length === 0) return null;
    const draw = (/** @type {Finding} */ other) => {
        const place = link(findingAddress(other), {}, breakable(other.place, AFTER_FOLDERS));
        const owner = other.owner ? make("span", { class: "muted" }, other.owner) : null;
        return make("div", { class: "locking" }, place, owner, make("code", {}, other.source));
    };
    const label = (/** @type {number} */ rest) => `The same cause on ${counted(rest, "more line")}`;
    return make("div", { class: "same-cause" }, firstOf(others, 0, draw, label));
}

/**
 * @param {Finding[]} cause The first speaks for the others.
 * @param {Subject} subject
 */
function findingCard([first, ...others], subject) {
    const finding = wordedFor(first, subject.platform);
    const address = findingAddress(finding);
    const addsOther = finding.otherPlace && !finding.message.includes(finding.otherPlace);
    const platformLinks = finding.platforms.map((platform) =>
        link({ ...address, platform }, { "aria-current": platform === subject.platform.name }, platform),
    );
    const card = make(
        "article",
        { class: `card finding ${finding.severity}` },
        make(
            "div",
            { class: "line" },
            link(address, { class: "title" }, make("span", { class: "severity" }, finding.severity), " ", finding.code),
            placeLabel(finding.place),
        ),
        make("p", { class: "message" }, linked(finding.message, subject)),
        finding.source ? make("pre", {}, linked(finding.source, subject)) : null,
        addsOther ? make("p", { class: "muted" }, `${finding.otherRole}: `, placeLabel(finding.otherPlace)) : null,
        finding.cure ? make("p", { class: "cure" }, make("b", {}, "Cure: "), linked(finding.cure, subject)) : null,
        subjectLine(subject),
        touchedProfiles(finding, subject),
        platformLinks.length > 0 ? make("p", { class: "heirs" }, "Platforms: ", separated(platformLinks, ", ")) : null,
        linesOfSameCause(others),
    );
    card.addEventListener("click", ({ target }) => {
        const isOnControl = target instanceof Element && target.closest("a, button, .same-cause");
        if (!isOnControl && !getSelection()?.toString()) go(address);
    });
    return card;
}

/** @param {Finding[]} findings */
function findingCards(findings) {
    const causes = [...grouped(findings, (finding) => finding.cause).values()];
    return firstOf(causes, FINDINGS_AT_FIRST, (cause) => findingCard(cause, subjectOf(cause[0])));
}

/**
 * "17 warnings from 3 causes, 2 notes"
 * @param {Finding[]} findings
 */
function findingTally(findings) {
    const parts = SEVERITIES.flatMap((severity) => {
        const found = findings.filter((finding) => finding.severity === severity);
        const causeCount = new Set(found.map((finding) => finding.cause)).size;
        const causes = causeCount < found.length ? ` from ${counted(causeCount, "cause")}` : "";
        return found.length > 0 ? [counted(found.length, severity) + causes] : [];
    });
    return parts.join(", ") || "0 findings";
}

/** @param {Finding["severity"]} severity */
function countFindings(severity) {
    return allFindings.filter((finding) => finding.severity === severity).length;
}

/** Notes are left out until they are asked for, by the switch, a search or their code. */
function listedFindings(code = here.code) {
    const showsNotes = here.notes || here.find || code;
    const matches = findingMatcher(here.find);
    const ofCode = allFindings.filter((finding) => !code || finding.code === code);
    return ofCode.filter((finding) => (showsNotes || finding.severity !== "note") && matches(finding));
}

function findingListView() {
    const found = listedFindings();
    const parts = [findingTally(allFindings)];
    if (report.waived > 0) parts.push(`${report.waived} waived`);
    if (report.inEngine > 0) parts.push(`${report.inEngine} in the engine's files not shown`);
    const isNarrowed = here.find || here.code;
    const switchesNotes = !isNarrowed && countFindings("note") > 0;
    const toggle = link({ notes: here.notes ? "" : "on" }, { id: "notes" }, here.notes ? "Hide notes" : "Show notes");
    const summary = here.code ? report.codes[here.code] : parts.join(", ");
    fill(
        byId("heading"),
        make("h2", {}, here.code || "Findings", isNarrowed ? ` (${findingTally(found)})` : null),
        make("p", { class: "line" }, make("span", { class: "muted" }, summary), switchesNotes ? toggle : null),
    );
    if (found.length > 0) return findingCards(found);
    return emptyNote(here.find ? `No finding matches “${here.find}”.` : "No errors and no warnings.");
}

/**
 * The link to the finding before or after this one in the list.
 * @param {Finding} finding
 * @param {number} step
 */
function neighbourLink(finding, step) {
    const listed = listedFindings();
    const neighbour = listed.includes(finding) ? listed[listed.indexOf(finding) + step] : undefined;
    const [id, label] = step < 0 ? ["previous", "‹ Previous"] : ["next", "Next ›"];
    return neighbour ? link(findingAddress(neighbour), { id }, label) : null;
}

/**
 * A member with its levels. If some leave it out, the other members with a gap that its file lists come too.
 * @param {Group} group
 * @param {Cvar} cvar
 */
function levelsOfSubject(group, cvar) {
    const hasGap = (/** @type {Cvar} */ member) => group.levels.some(({ entries }) => !entries.has(member));
    const fileOf = (place = "") => place.replace(/:\d+$/, "");
    const file = fileOf(findingNamed(here.name)?.place);
    const isOfFile = (/** @type {Cvar} */ it) =>
        group.levels.some(({ entries }) => fileOf(entries.get(it)?.place) === file);
    const others = hasGap(cvar) ? group.members.filter((it) => it !== cvar && hasGap(it) && isOfFile(it)) : [];
    const table = levelTable(group, [cvar, ...others]);
    return section(`The levels of ${group.name}`, [make("div", { class: "card" }, table)]);
}

/**
 * What shows the problem: levels, a texture group, or why a cvar has its value.
 * @param {Subject} subject
 */
function evidenceOf(subject) {
    const { cvar, profile, group, texture, platform: { textures: names } } = subject;
    if (!profile) return [];
    if (group && cvar) return [levelsOfSubject(group, cvar)];
    if (!texture || !names) return cvar ? explanationParts(cvar, profile, subject) : [];
    const used = texturesOf(names, profile, subject.bucket)[names.groups.indexOf(texture)];
    return [section(`What ${profile.name} gets`, [textureTable([textureRow(names, texture, used, profile)])])];
}

/** @param {Finding} finding */
function findingView(finding) {
    const subject = subjectOf(finding);
    const others = allFindings.filter((other) => other.cause === finding.cause && other !== finding);
    const lasting = link(findingAddress(finding), {}, "this link");
    const notice = ["This address names a line, which may hold another finding by now. Share ", lasting, "."];
    const back = link({ name: "" }, {}, "All findings");
    fill(
        byId("heading"),
        make("p", { class: "chain line" }, back, neighbourLink(finding, -1), neighbourLink(finding, 1)),
        make("h2", {}, link({ ...addressOf("finding", ""), code: finding.code }, {}, finding.code)),
        make("p", { class: "muted" }, report.codes[finding.code]),
    );
    return [
        here.name === finding.name ? null : make("p", { class: "notice by-line" }, notice),
        findingCard([finding, ...others], subject),
        ...evidenceOf(subject),
    ];
}

/** @returns {Content} */
function findingsView() {
    const unknownCode = missingChoice("code", ["", ...Object.keys(report.codes)]);
    if (unknownCode) return unknownCode;
    if (!here.name) return findingListView();
    const finding = findingNamed(here.name);
    if (finding) return findingView(finding);
    const [code] = here.name.split("@");
    const rest = link({ name: "", code: Object.hasOwn(report.codes, code) ? code : "" }, {}, "those that remain");
    const hint = make("p", {}, "It may have been cured, or its line may have changed. See ", rest, ".");
    return missingNote(`No such finding: “${here.name}”`, hint);
}

/** A banner where a finding limits how far the values can be trusted. */
function drawCaveat() {
    const caveats = allFindings.filter((finding) => finding.isCaveat);
    byId("caveat").hidden = caveats.length === 0;
    if (caveats.length === 0) return;
    const codes = [...new Set(caveats.map((finding) => finding.code))].join(", ");
    const more = caveats.length > 1 ? ` (and ${caveats.length - 1} more)` : "";
    const address = caveats.length > 1 ? { ...addressOf("finding", ""), find: codes } : findingAddress(caveats[0]);
    fill(byId("caveat"), link(address, {}, `Some values may be incomplete: ${caveats[0].message}${more}`));
}
