/** A node of a binary tree, with the members that LeetCode's has. */
class TreeNode {
    int val;
    TreeNode left, right;

    TreeNode() { this(0); }
    TreeNode(int value) { this(value, null, null); }
    TreeNode(int value, TreeNode before, TreeNode after) { val = value; left = before; right = after; }
}
