type Pair<T> = { first: T, second: T? }
export type Shape = { kind: "round", radius: number } | { kind: "square", [string]: any }
type Callback = <A...>(A...) -> (boolean, ...string)

const LIMIT: number = 3

local function swap<T>(pair: Pair<T>, ...: typeof(LIMIT)): (T?, T)
    return pair.second or ..., (pair.first :: any) :: T
end
print(swap({ first = 1, second = LIMIT })) --> 3 1
print(type(nil), type(swap), typeof(vector.zero), type(coroutine.create(swap))) --> nil function vector thread

local type, continue = "a name", 1
print(type, continue) --> a name 1
