// The view of one cvar: each value that it takes, the lines that set it, and the profiles that get it from them.

const MOST_CARDS_AT_FIRST = 60;
const MOST_SETTERS_AT_FIRST = 4;

/**
 * The profiles of a platform by their value of a cvar, commonest first.
 * @param {Cvar} cvar
 * @param {Platform} platform
 */
function profilesByValue(cvar, platform) {
    const groups = grouped(platform.profiles, (profile) => valueKey(explanationOf(cvar, profile)));
    return [...groups].sort((one, other) => other[1].length - one[1].length);
}

/**
 * Equal for two profiles if one line gives both their value by the same way.
 * @param {number} explanation
 */
function setterKey(explanation) {
    const winner = winnerOf(explanation);
    return `${winner?.place}\n${winner?.setBy}\n${ownerOf(explanation) || winner?.route}`;
}

/**
 * @param {Cvar} cvar
 * @param {Profile[]} profiles Those that get the value from one line. Its owner comes first, if it is among them.
 */
function setterRow(cvar, profiles) {
    const explanation = explanationOf(cvar, profiles[0]);
    const winner = winnerOf(explanation);
    if (!winner) return make("div", { class: "setter" }, profileList(profiles, cvar));
    const heirs = profiles.filter((profile) => profile.name !== ownerOf(explanation));
    const label = ownerOf(explanation) ? "Inherited by " : "Reaches ";
    return make(
        "div",
        { class: "setter" },
        make(
            "div",
            { class: "line" },
            make("span", { class: "route" }, linked(winner.route)),
            link(valueAddress(cvar, profiles[0]), { class: "chip", "data-tag": winner.setBy }, winner.setBy),
            findingsAt(winner.place).map(findingChip),
            placeLabel(winner.place),
        ),
        heirs.length > 0 ? make("p", { class: "heirs" }, label, profileList(heirs, cvar)) : null,
    );
}

/**
 * @param {Cvar} cvar
 * @param {number} key
 */
function valueText(cvar, key) {
    if (key) return report.texts[key];
    return cvar.fallback ? `not set (${cvar.fallback})` : "not set";
}

/**
 * Some of a cvar's values on one line, with numbers in their order.
 * @param {Cvar} cvar
 * @param {number[]} keys
 */
function valueSummary(cvar, keys) {
    const size = (/** @type {number} */ key) => (key ? parseFloat(report.texts[key]) || 0 : Number.MAX_VALUE);
    const shown = keys.slice(0, MOST_NAMES_SHOWN).sort((one, other) => size(one) - size(other));
    const rest = keys.length > shown.length ? ` and ${counted(keys.length - shown.length, "other")}` : "";
    return make("code", {}, shown.map((key) => valueText(cvar, key)).join(" · ") + rest);
}

/**
 * @param {Cvar} cvar
 * @param {number} key
 * @param {Profile[]} profiles
 */
function valueCard(cvar, key, profiles) {
    const setters = [...grouped(profiles, (profile) => setterKey(explanationOf(cvar, profile))).values()];
    const share = Math.round((100 * profiles.length) / currentPlatform().profiles.length);
    const lines = key ? `, from ${counted(setters.length, "line")}` : "";
    setters.sort((one, other) => other.length - one.length);
    return make(
        "article",
        { class: "card taken" },
        make(
            "div",
            { class: "line" },
            make("code", { class: "value" }, valueText(cvar, key)),
            make("span", { class: "muted" }, counted(profiles.length, "profile") + lines),
            make("span", { class: "share", style: `--share: ${share}%`, title: `${share}% of the profiles` }),
        ),
        firstOf(setters, MOST_SETTERS_AT_FIRST, (reached) => setterRow(cvar, reached)),
    );
}

/** @param {Cvar} cvar */
function otherBuckets(cvar) {
    const { profiles } = currentPlatform();
    const links = report.buckets.flatMap((bucket) => {
        const differs = (/** @type {Profile} */ profile) =>
            valueKey(explanationOf(cvar, profile, bucket)) !== valueKey(explanationOf(cvar, profile));
        const count = profiles.filter(differs).length;
        return count > 0 ? [link({ bucket }, {}, `${bucket} (${counted(count, "profile")})`)] : [];
    });
    if (links.length === 0) return null;
    return make("p", { class: "notice" }, "It differs in bucket ", separated(links, ", "), ".");
}

/**
 * The values at a glance. Each leads down to its card.
 * @param {Cvar} cvar
 * @param {[number, Profile[]][]} values
 * @param {HTMLElement[]} cards
 */
function valueIndex(cvar, values, cards) {
    const buttons = values.slice(0, MOST_CARDS_AT_FIRST).map(([key, profiles], index) => {
        const count = make("span", { class: "muted" }, ` on ${profiles.length}`);
        const button = make("button", { class: "plain" }, make("b", {}, valueText(cvar, key)), count);
        return clickable(button, () => cards[index].scrollIntoView());
    });
    return make("p", { class: "line index" }, buttons);
}

/** @param {Cvar} cvar */
function whoSets(cvar) {
    if (cvar.timeline.length === 0) return [emptyNote(`No boot on ${here.platform} reads a line that sets it.`)];
    const values = profilesByValue(cvar, currentPlatform());
    const cards = firstOf(values, MOST_CARDS_AT_FIRST, ([key, profiles]) => valueCard(cvar, key, profiles));
    const heading = `Who sets it on ${here.platform}, bucket ${here.bucket}`;
    const index = values.length > 2 ? [valueIndex(cvar, values, cards)] : [];
    return [otherBuckets(cvar), section(heading, [...index, ...cards])];
}

/**
 * Lines that some boot in this bucket reads, and that win in none.
 * @param {Cvar} cvar
 */
function linesThatLose(cvar) {
    const examples = grouped(currentPlatform().profiles, (profile) => explanationOf(cvar, profile));
    const listed = new Set([...examples.keys()].map((explanation) => winnerOf(explanation)?.place));
    const losers = [];
    for (const [explanation, [profile]] of examples) {
        for (const set of setsOf(explanation)) {
            if (set.place && !listed.has(set.place)) losers.push({ set, profile });
            listed.add(set.place);
        }
    }
    return firstOf(losers, MOST_NAMES_SHOWN, ({ set, profile }) => {
        const card = setCard(set, currentScope());
        card.append(make("p", { class: "heirs" }, "As on ", profileList([profile], cvar)));
        return card;
    });
}

/** @param {Cvar} cvar */
function onOtherPlatforms(cvar) {
    return platforms.flatMap((platform) => {
        const twin = cvarNamed(cvar.name, platform);
        if (!twin || platform === currentPlatform()) return [];
        const list = valueSummary(twin, profilesByValue(twin, platform).map(([key]) => key));
        return [link({ platform: platform.name }, { class: "pair" }, platform.name, " ", list)];
    });
}

/**
 * The group that the cvar chooses the level of, and those that list it.
 * @param {Cvar} cvar
 */
function groupsOfCvar(cvar) {
    const groups = currentPlatform().groups.filter((group) => group.cvar === cvar || group.members.includes(cvar));
    return groups.map((group) => {
        const locked = group.cvar === cvar ? lockedProfiles(group) : [];
        const drawLocked = (/** @type {Profile} */ profile) =>
            link({ ...addressOf("profile", profile.name), view: "levels", search: cvar.name }, {}, profile.name);
        const names = make("span", { class: "names" }, firstOf(locked, MOST_NAMES_SHOWN, drawLocked));
        return make(
            "article",
            { class: "card" },
            make("h2", {}, groupLink(group)),
            locked.length > 0 ? make("p", { class: "heirs locked-on" }, "Locked on ", names) : null,
            levelTable(group, group.cvar === cvar ? group.members : [cvar]),
        );
    });
}

/** The start of the cvars' tab: those that tell the profiles apart most. */
function cvarOverview() {
    const platform = currentPlatform();
    const read = timelineReader(platform, platform.profiles, here.bucket);
    const varied = platform.cvars
        .map((cvar) => ({ cvar, keys: [...new Set(read(cvar.timeline).map(valueKey))] }))
        .filter(({ keys }) => keys.length > 1)
        .sort((one, other) => other.keys.length - one.keys.length);
    const summary = `${varied.length} of ${counted(platform.cvars.length, "cvar")} differ between its profiles.`;
    fill(byId("heading"), make("h2", {}, `Cvars on ${platform.name}`), make("p", { class: "muted" }, summary));
    return firstOf(varied, MOST_CARDS_AT_FIRST, ({ cvar, keys }) =>
        make("div", { class: "pair" }, cvarLink(cvar), valueSummary(cvar, keys)),
    );
}

/** @returns {Content} */
function cvarView() {
    if (!here.name) return cvarOverview();
    const cvar = cvarNamed(here.name);
    if (!cvar) return missingName("cvar", here.name);
    const fallback = cvar.fallback ? make("span", { class: "chip" }, `default ${cvar.fallback}`) : null;
    fill(
        byId("heading"),
        make("div", { class: "line" }, make("h2", {}, breakable(cvar.name)), fallback),
        cvar.help ? make("p", { class: "help" }, linked(cvar.help)) : null,
    );
    return [
        ...whoSets(cvar),
        section("Lines that never win here", linesThatLose(cvar)),
        section("Limits and states", limitsOfCvar(cvar)),
        section("Levels", groupsOfCvar(cvar)),
        section("Findings", findingCards(findingsOfCvar(cvar))),
        section("On other platforms", onOtherPlatforms(cvar)),
    ];
}
