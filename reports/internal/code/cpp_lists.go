package code

// cppLists has the helpers for lists.
func cppLists() map[string]helper {
	return map[string]helper{
		"list":      {source: cppList, imports: cppVector},
		"sorted":    {source: cppSorted, imports: cppAlgorithm},
		"reversed":  {source: cppReversed},
		"nonzero":   {source: cppNonzero, imports: cppAlgorithm},
		"gaps":      {source: cppGaps},
		"alternate": {source: cppAlternate},
		"each":      {source: cppEach},
		"size":      {source: cppSize},
		"sum":       {source: cppSum},
		"nimsum":    {source: cppNimsum},
		"least":     {source: cppLeast, imports: cppAlgorithm},
		"largest":   {source: cppLargest, imports: cppAlgorithm},
		"item":      {source: cppItem},
		"count":     {source: cppCount, imports: cppAlgorithm},
		"unpaired":  {source: cppUnpaired, needs: []string{"sorted"}},
		"columns":   {source: cppColumns},
	}
}

const cppList = `typedef std::vector<long long> law_list;
`

const cppSorted = `law_list law_sorted(law_list xs) { std::sort(xs.begin(), xs.end()); return xs; }
`

const cppReversed = `law_list law_reversed(law_list xs) { return law_list(xs.rbegin(), xs.rend()); }
`

const cppNonzero = `law_list law_nonzero(law_list xs) { xs.erase(std::remove(xs.begin(), xs.end(), 0), xs.end()); return xs; }
`

const cppGaps = `law_list law_gaps(law_list xs) {
    for (int i = (int)xs.size() - 1; i > 0; i--) xs[i] -= xs[i - 1];
    return xs;
}
`

const cppAlternate = `law_list law_alternate(law_list xs, int start) {
    law_list kept;
    for (int i = start; i < (int)xs.size(); i += 2) kept.push_back(xs[i]);
    return kept;
}
`

const cppEach = `template <class Image> law_list law_each(law_list xs, Image image) {
    for (int i = 0; i < (int)xs.size(); i++) xs[i] = image(xs[i], i + 1);
    return xs;
}
`

const cppSize = `long long law_size(law_list xs) { return xs.size(); }
`

const cppSum = `long long law_sum(law_list xs) {
    long long total = 0;
    for (long long x : xs) total += x;
    return total;
}
`

const cppNimsum = `long long law_nimsum(law_list xs) {
    long long total = 0;
    for (long long x : xs) total ^= x;
    return total;
}
`

const cppLeast = `long long law_least(law_list xs) {
    return xs.empty() ? 0 : *std::min_element(xs.begin(), xs.end());
}
`

const cppLargest = `long long law_largest(law_list xs) {
    return xs.empty() ? 0 : *std::max_element(xs.begin(), xs.end());
}
`

const cppItem = `long long law_item(law_list xs, int i) { return i < (int)xs.size() ? xs[i] : 0; }
`

const cppCount = `long long law_count(law_list xs, long long wanted) {
    return std::count(xs.begin(), xs.end(), wanted);
}
`

const cppUnpaired = `long long law_unpaired(law_list xs) {
    law_list odd;
    for (long long x : law_sorted(xs)) {
        if (!odd.empty() && odd.back() == x) odd.pop_back();
        else odd.push_back(x);
    }
    return odd.size();
}
`

const cppColumns = `// It has a 1 in each binary column where m does not divide the number of ones.
long long law_columns(law_list xs, long long m) {
    long long uneven = 0;
    for (int column = 0; column < 63; column++) {
        long long ones = 0;
        for (long long x : xs) ones += x >> column & 1;
        if (ones % m != 0) uneven |= 1LL << column;
    }
    return uneven;
}
`
