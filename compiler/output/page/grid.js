// The table of cvars by profile. Only the cells in view exist, so its size does not matter.

const ROW_HEIGHT = 26;
const HEAD_HEIGHT = 58;
const NARROWEST_COLUMN = 104;
const WIDEST_COLUMN = 170;

const grid = {
    /** @type {Cvar[]} */
    rows: [],
    /** @type {Profile[]} */
    columns: [],
    row: 0,
    column: 0,
    nameWidth: 0,
    columnWidth: 0,
};

/**
 * @param {Uint32Array[]} boots
 * @param {number} row
 */
function isWorthARow(boots, row) {
    if (!choices.differs) return boots.some((stories) => stories[row] !== 0);
    const first = boots.length > 0 ? valueKey(boots[0][row]) : 0;
    return boots.some((stories) => valueKey(stories[row]) !== first);
}

/** @param {Uint32Array[]} boots */
function drawLegend(boots) {
    const seen = new Uint8Array(report.stories.length);
    /** @type {Set<string | undefined>} */
    const tags = new Set();
    for (const stories of boots) {
        for (const { row } of grid.rows) {
            if (!seen[stories[row]]) tags.add(winnerOf(stories[row])?.setBy);
            seen[stories[row]] = 1;
        }
    }
    const hint = make("span", { class: "muted" }, make("b", {}, "Bold"), " differs from its parent");
    fill(byId("legend"), [...report.tags.filter((tag) => tags.has(tag)).map(tagChip), hint]);
}

/** Puts the cursor on what is being explained, or else keeps it on its cvar and profile where they remain. */
function filterGrid() {
    const cvarName = choices.explainedCvar || grid.rows[grid.row]?.name;
    const profileName = choices.explainedCvar ? choices.explainedProfile : grid.columns[grid.column]?.name;
    const matches = matcher(choices.search);
    grid.columns = shownProfiles();
    const boots = grid.columns.map((profile) => bootOf(profile).stories);
    grid.rows = currentPlatform().cvars.filter((cvar) => matches(cvar.name) && isWorthARow(boots, cvar.row));
    grid.row = Math.max(0, grid.rows.findIndex((cvar) => cvar.name === cvarName));
    grid.column = Math.max(0, grid.columns.findIndex((profile) => profile.name === profileName));
    drawLegend(boots);
}

function measureGrid() {
    const width = byId("values").clientWidth;
    const longest = grid.rows.reduce((most, cvar) => Math.max(most, cvar.name.length), 0);
    grid.nameWidth = Math.round(clamp(longest * 7.3 + 28, 160, Math.min(380, width * 0.4)));
    const share = (width - grid.nameWidth) / grid.columns.length;
    grid.columnWidth = Math.floor(clamp(share, NARROWEST_COLUMN, WIDEST_COLUMN));
    const { style } = byId("cells");
    style.width = `${grid.nameWidth + grid.columns.length * grid.columnWidth}px`;
    style.height = `${HEAD_HEIGHT + grid.rows.length * ROW_HEIGHT}px`;
    style.setProperty("--name-width", `${grid.nameWidth}px`);
    style.setProperty("--column-width", `${grid.columnWidth}px`);
    style.setProperty("--row-height", `${ROW_HEIGHT}px`);
    style.setProperty("--head-height", `${HEAD_HEIGHT}px`);
}

/**
 * The indices in view, and one more at each end.
 * @param {number} offset
 * @param {number} length
 * @param {number} size
 * @param {number} count
 */
function indicesInView(offset, length, size, count) {
    const first = clamp(Math.floor(offset / size) - 1, 0, count);
    const end = clamp(Math.ceil((offset + length) / size) + 1, first, count);
    return Array.from({ length: end - first }, (_, i) => first + i);
}

/** @param {number} column */
function columnAttributes(column) {
    return { style: `left: ${grid.nameWidth + column * grid.columnWidth}px`, "aria-colindex": column + 2 };
}

/** @param {number[]} columns */
function headRow(columns) {
    const heads = columns.map((column) => {
        const profile = grid.columns[column];
        const attributes = {
            ...columnAttributes(column),
            role: "columnheader",
            class: column === grid.column ? "current" : null,
            title: profile.parent ? `${profile.name}, child of ${profile.parent.name}` : profile.name,
        };
        return make("div", attributes, make("span", {}, ...breakable(profile.name)));
    });
    const corner = make("div", { role: "columnheader", class: "name", "aria-colindex": 1 }, "Cvar");
    return make("div", { role: "row", class: "head", "aria-rowindex": 1 }, corner, ...heads);
}

/**
 * @param {number} row
 * @param {number} column
 */
function valueCell(row, column) {
    const cvar = grid.rows[row];
    const profile = grid.columns[column];
    const story = bootOf(profile).stories[cvar.row];
    const winner = winnerOf(story);
    const isOwn = profile.parent !== null && valueKey(story) !== valueKey(bootOf(profile.parent).stories[cvar.row]);
    const attributes = {
        ...columnAttributes(column),
        id: `cell-${row}-${column}`,
        role: "gridcell",
        class: isOwn ? "own" : null,
        title: winner ? `${winner.value}, set by ${winner.setBy}` : "Not set",
        "data-tag": winner?.setBy ?? null,
        "aria-selected": row === grid.row && column === grid.column,
    };
    return make("div", attributes, winner?.value ?? "·");
}

/**
 * @param {number} row
 * @param {number[]} columns
 */
function valueRow(row, columns) {
    const cvar = grid.rows[row];
    const attributes = { role: "rowheader", class: row === grid.row ? "name current" : "name", title: cvar.name };
    return make(
        "div",
        { role: "row", style: `top: ${HEAD_HEIGHT + row * ROW_HEIGHT}px`, "aria-rowindex": row + 2 },
        make("div", attributes, cvar.name),
        ...columns.map((column) => valueCell(row, column)),
    );
}

function paintGrid() {
    const view = byId("values");
    const width = view.clientWidth - grid.nameWidth;
    const columns = indicesInView(view.scrollLeft, width, grid.columnWidth, grid.columns.length);
    const rows = indicesInView(view.scrollTop, view.clientHeight - HEAD_HEIGHT, ROW_HEIGHT, grid.rows.length);
    const empty = choices.differs && grid.columns.length > 0 ? "Nothing differs here." : "Nothing matches.";
    fill(byId("cells"), [headRow(columns), ...rows.map((row) => valueRow(row, columns))]);
    if (grid.rows.length === 0) byId("cells").append(make("p", { class: "empty" }, empty));
    view.setAttribute("aria-activedescendant", `cell-${grid.row}-${grid.column}`);
}

function revealCursor() {
    const view = byId("values");
    const down = grid.row * ROW_HEIGHT;
    const across = grid.column * grid.columnWidth;
    view.scrollTop = clamp(view.scrollTop, down + ROW_HEIGHT + HEAD_HEIGHT - view.clientHeight, down);
    view.scrollLeft = clamp(view.scrollLeft, across + grid.columnWidth + grid.nameWidth - view.clientWidth, across);
}

function layOutGrid() {
    measureGrid();
    if (choices.explainedCvar) revealCursor();
    paintGrid();
}

/** Returns the tally. */
function drawGrid() {
    const { rows, columns } = grid;
    filterGrid();
    if (grid.rows.length !== rows.length) byId("values").scrollTop = 0;
    if (grid.columns.length !== columns.length) byId("values").scrollLeft = 0;
    byId("values").setAttribute("aria-rowcount", String(grid.rows.length + 1));
    byId("values").setAttribute("aria-colcount", String(grid.columns.length + 1));
    layOutGrid();
    return `${counted(grid.rows.length, "cvar")} × ${counted(grid.columns.length, "profile")}`;
}

/**
 * @param {number} row
 * @param {number} column
 * @param {boolean} explains An open explanation follows the cursor anyway.
 */
function moveCursor(row, column, explains) {
    if (grid.rows.length === 0) return;
    grid.row = clamp(row, 0, grid.rows.length - 1);
    grid.column = clamp(column, 0, grid.columns.length - 1);
    if (explains || choices.explainedCvar) explain(grid.rows[grid.row], grid.columns[grid.column]);
    measureGrid();
    revealCursor();
    paintGrid();
}

/** @param {KeyboardEvent} event */
function onGridKey(event) {
    const page = Math.max(1, Math.floor((byId("values").clientHeight - HEAD_HEIGHT) / ROW_HEIGHT) - 1);
    const far = event.ctrlKey || event.metaKey ? Infinity : 0;
    /** @type {Record<string, number[]>} */
    const steps = {
        ArrowUp: [-1, 0],
        ArrowDown: [1, 0],
        ArrowLeft: [0, -1],
        ArrowRight: [0, 1],
        PageUp: [-page, 0],
        PageDown: [page, 0],
        Home: [-far, -Infinity],
        End: [far, Infinity],
        Enter: [0, 0],
    };
    if (event.altKey || !Object.hasOwn(steps, event.key)) return;
    event.preventDefault();
    moveCursor(grid.row + steps[event.key][0], grid.column + steps[event.key][1], event.key === "Enter");
}

/** @param {MouseEvent} event */
function onGridClick(event) {
    const [kind, row, column] = /** @type {HTMLElement} */ (event.target).id.split("-");
    if (kind === "cell") moveCursor(Number(row), Number(column), true);
}
