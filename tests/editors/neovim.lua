-- Edits a project as a user would, and writes what Neovim then shows to seen.json. The set-up lines have run already.
local seen = {}

local function warnings()
  local found = {}
  for _, item in ipairs(vim.diagnostic.get(0, { severity = { min = vim.diagnostic.severity.WARN } })) do
    table.insert(found, { item.code or item.user_data.lsp.code, item.lnum + 1, item.end_col })
  end
  return found
end

local function await(what, condition)
  assert(vim.wait(30000, condition, 10), "timed out waiting for " .. what)
end

local function await_warnings(count)
  await(count .. " warnings", function() return #warnings() == count end)
  return warnings()
end

local function ask(method, params)
  local _, reply = next(assert(vim.lsp.buf_request_sync(0, method, params, 30000)))
  return assert(reply.result, vim.inspect(reply))
end

local function go_to(pattern)
  assert(vim.fn.search(pattern, "cw") > 0, pattern)
  return vim.lsp.util.make_position_params(0, "utf-16")
end

local function apply_action(title)
  local params = vim.lsp.util.make_range_params(0, "utf-16")
  params.context = { diagnostics = {} }
  for _, action in ipairs(ask("textDocument/codeAction", params)) do
    if vim.startswith(action.title, title) then
      return vim.lsp.util.apply_workspace_edit(action.edit, "utf-16")
    end
  end
  error("there is no action " .. title)
end

local function edit()
  vim.cmd("edit Config/DefaultDeviceProfiles.ini")
  seen.on_opening = await_warnings(1)
  go_to("r.Hzae")
  apply_action("Change to r.Haze")
  await_warnings(0)

  vim.cmd("normal! Go+CVars=r.Haze=é😀")
  seen.after_typing = await_warnings(1)
  apply_action("Allow")
  await_warnings(0)
  seen.lines = vim.api.nvim_buf_get_lines(0, 0, -1, true)

  seen.hover = ask("textDocument/hover", go_to("t.MaxFPS")).contents.value
  seen.completion = vim.tbl_map(function(item) return item.label end, ask("textDocument/completion", go_to("FPS")).items)
  seen.outline = ask("textDocument/documentSymbol", go_to("Low"))[1].name
  seen.references = #ask("textDocument/references", go_to("t.MaxFPS"))

  go_to([[BaseProfileName=\zs]])
  vim.lsp.buf.definition()
  await("the engine's file", function() return vim.fn.expand("%:t") == "BaseDeviceProfiles.ini" end)
  seen.definition = vim.api.nvim_get_current_line()
  seen.hover_in_engine = ask("textDocument/hover", go_to("t.MaxFPS")).contents.value
end

local is_done, failure = pcall(edit)
seen.failure = not is_done and failure or nil
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
vim.cmd("qall!")
