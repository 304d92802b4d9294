-- A wrk script that requests the paths listed in a file in turn, and prints its results as a line of JSON.
local requests, last = {}, 0

function init(arguments)
  for path in io.lines(arguments[1]) do requests[#requests + 1] = wrk.format("GET", path) end
end

function request()
  last = last % #requests + 1
  return requests[last]
end

function done(summary, latency)
  local errors = 0
  for _, count in pairs(summary.errors) do errors = errors + count end
  local rate = summary.requests / summary.duration * 1e6
  print(string.format('{"rate": %f, "p99": %f, "errors": %d}', rate, latency:percentile(99) / 1000, errors))
end
