package diagram

import "slices"

// maxBoxesPerRow keeps a drawing that runs down as narrow as a page.
const maxBoxesPerRow = 4

// dag is a graph whose cycles are broken, as lists of neighbours.
type dag struct {
	before, after [][]int
}

func acyclic(g Graph) dag {
	d := dag{make([][]int, len(g.Nodes)), make([][]int, len(g.Nodes))}
	for _, edge := range g.Edges {
		from, to := edge.From, edge.To
		if from == to {
			continue
		}
		if d.reaches(to, from, make([]bool, len(g.Nodes))) {
			from, to = to, from
		}
		d.after[from], d.before[to] = append(d.after[from], to), append(d.before[to], from)
	}
	return d
}

func (d dag) reaches(from, to int, seen []bool) bool {
	if seen[from] {
		return false
	}
	seen[from] = true
	return from == to || slices.ContainsFunc(d.after[from], func(next int) bool { return d.reaches(next, to, seen) })
}

// ranking gives each node a rank past those of the nodes that lead to it.
type ranking struct {
	dag
	rank        []int
	nodesInRank map[int]int
	most        int
}

func ranks(g Graph) []int {
	r := ranking{acyclic(g), slices.Repeat([]int{-1}, len(g.Nodes)), map[int]int{}, maxBoxesPerRow}
	if g.Horizontal {
		r.most = len(g.Nodes)
	}
	for node := range g.Nodes {
		if len(r.before[node])+len(r.after[node]) > 0 {
			r.assign(node, 0)
		}
	}
	// Nodes without edges come last, where they stand in no arrow's way.
	end := len(r.nodesInRank)
	for node := range g.Nodes {
		r.assign(node, end)
	}
	for node := range g.Nodes {
		r.tighten(node)
	}
	return r.rank
}

func (r *ranking) assign(node, least int) int {
	if r.rank[node] < 0 {
		for _, earlier := range r.before[node] {
			least = max(least, r.assign(earlier, 0)+1)
		}
		for r.nodesInRank[least] == r.most {
			least++
		}
		r.rank[node] = least
		r.nodesInRank[least]++
	}
	return r.rank[node]
}

// tighten moves a node towards those that it leads to, if that shortens its edges in sum.
func (r *ranking) tighten(node int) {
	if len(r.after[node]) <= len(r.before[node]) {
		return
	}
	nearest := slices.MinFunc(r.after[node], func(a, b int) int { return r.rank[a] - r.rank[b] })
	if to := r.rank[nearest] - 1; r.nodesInRank[to] < r.most {
		r.nodesInRank[r.rank[node]]--
		r.nodesInRank[to]++
		r.rank[node] = to
	}
}
