package rdd

import (
	"math"

	"github.com/stagewalk/stagewalk/core/data"
)

// A coalescer is Spark's DefaultPartitionCoalescer. It gives each group a host, then
// puts each partition in a group on one of its hosts unless that is far fuller than others.
type coalescer struct {
	hosts    [][]string // of each parent partition
	replicas []replica  // all first replicas, then all second ones, then all third ones
	groups   []*group
	onHost   map[string]*hostGroups
	placed   []bool
	random   *data.JavaRandom
}

// hostGroups is the groups of one host. Those before next have more than least partitions.
type hostGroups struct {
	groups      []*group
	next, least int
}

// emptiest returns the first of the emptiest groups. Groups only grow, so it resumes its last search.
func (h *hostGroups) emptiest() *group {
	for len(h.groups[h.next].partitions) > h.least {
		if h.next++; h.next == len(h.groups) {
			h.next, h.least = 0, h.least+1
		}
	}
	return h.groups[h.next]
}

type replica struct {
	host      string
	partition int
}

const (
	coalescerSeed = 7919
	balanceSlack  = 0.10 // the share of all partitions by which locality may unbalance a group
)

func groupsByLocality(hosts [][]string, count int) []*group {
	c := &coalescer{hosts: hosts, onHost: map[string]*hostGroups{}, placed: make([]bool, len(hosts)), random: data.NewJavaRandom(coalescerSeed)}
	for rank := range 3 {
		for partition, own := range hosts {
			if rank < len(own) {
				c.replicas = append(c.replicas, replica{own[rank], partition})
			}
		}
	}
	c.setupGroups(count)
	c.fillEmptyGroups()
	for partition, placed := range c.placed {
		if !placed {
			c.place(partition, c.pickBin(partition))
		}
	}
	return c.groups
}

// setupGroups gives the groups different hosts as far as it readily can, and random ones after that.
func (c *coalescer) setupGroups(count int) {
	n := float64(count)
	tries := 2 * int(float64(math.Log(n)*n)+n+0.5) // twice the draws that collect n coupons
	for _, next := range c.replicas[:min(tries, len(c.replicas))] {
		if len(c.groups) < count && c.onHost[next.host] == nil {
			c.addGroup(next)
		}
	}
	for len(c.groups) < count {
		c.addGroup(c.replicas[c.random.Below(len(c.replicas))])
	}
}

func (c *coalescer) addGroup(first replica) {
	g := &group{host: first.host}
	c.groups = append(c.groups, g)
	if c.onHost[g.host] == nil {
		c.onHost[g.host] = &hostGroups{}
	}
	c.onHost[g.host].groups = append(c.onHost[g.host].groups, g)
	c.place(first.partition, g)
}

func (c *coalescer) place(partition int, g *group) {
	if !c.placed[partition] {
		c.placed[partition] = true
		g.partitions = append(g.partitions, partition)
	}
}

// fillEmptyGroups leaves no group empty, using partitions that have a location first.
func (c *coalescer) fillEmptyGroups() {
	var candidates []int
	for _, next := range c.replicas {
		candidates = append(candidates, next.partition)
	}
	candidates = append(candidates, Upto(len(c.hosts))...)
	for _, g := range c.groups {
		for ; len(g.partitions) == 0; candidates = candidates[1:] {
			c.place(candidates[0], g)
		}
	}
}

// pickBin weighs the emptiest group on the partition's hosts against the emptier of two random groups.
func (c *coalescer) pickBin(partition int) *group {
	first, second := c.groups[c.random.Below(len(c.groups))], c.groups[c.random.Below(len(c.groups))]
	balanced := second
	if len(first.partitions) < len(second.partitions) {
		balanced = first
	}
	var local *group
	for _, host := range c.hosts[partition] {
		if candidates := c.onHost[host]; candidates != nil {
			if g := candidates.emptiest(); local == nil || len(g.partitions) < len(local.partitions) {
				local = g
			}
		}
	}
	slack := int(balanceSlack * float64(len(c.hosts)))
	if local == nil || len(balanced.partitions)+slack <= len(local.partitions) {
		return balanced
	}
	return local
}
