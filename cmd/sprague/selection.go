package main

import "github.com/spf13/cobra"

const whereUsage = "keep only the positions that pass `EXPR`; it changes no move"

// selectionFlags pick some of the positions of a range.
type selectionFlags struct {
	value number
	where string
}

// addTo says in the help what the command does with the positions: "list", for example.
func (f *selectionFlags) addTo(cmd *cobra.Command, verb string) {
	cmd.Flags().Var(&f.value, "value", verb+" the positions of value N, in place of the losing ones")
	cmd.Flags().StringVar(&f.where, "where", "", whereUsage)
}
